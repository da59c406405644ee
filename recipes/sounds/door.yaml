# A latch: a click of filtered noise and a thump of sine, under two short envelopes. Shutting is lower and heavier.
kind: sound
duration: 0.35 s
radius: 3 m
inputs:
  shut: { range: [0, 1] }
nodes:
  pitch: 1 - 0.2 * shut
  # With no trigger, an envelope fires as the sound starts.
  snap: { envelope: { attack: 0.3 ms, decay: 45 ms } }
  metal: { noise: { gain: snap } }
  click: { bandpass: { in: metal, centre: 2600 Hz * pitch, q: 3, gain: 1.3 } }
  swell: { envelope: { attack: 3 ms, decay: 260 ms } }
  thump: { sine: { frequency: 95 Hz * pitch * (1 + 0.35 * swell), gain: swell * (0.3 + 0.25 * shut) } }
output: click + thump
