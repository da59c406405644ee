# Tyres meet the road from the air: a thump through the springs, and a chirp. `speed` is that into the ground.
kind: sound
let:
  debris_pitch: 1300 Hz
  debris_time: 0.12 s
  debris_q: 5
duration: 0.7 s
fade_out: 0.1 s
radius: 7 m
inputs:
  speed: { range: [0, 12 m/s], default: 5 m/s }
nodes:
  blow: { envelope: { attack: 4 ms, decay: 0.35 s } }
  thump: { sine: { frequency: 46 + 45 * blow, gain: blow * 0.6 } }
  grit: { noise: {} }
  clunk: { bandpass: { in: grit * blow * blow, centre: 260 Hz, q: 2, gain: 2.2 } }
  scatter: { envelope: { attack: 5 ms, decay: debris_time } }
  debris: { bandpass: { in: grit * scatter, centre: debris_pitch, q: debris_q, gain: 0.5 } }
output: (thump + clunk + debris) * sqrt(speed / 12)
