# Two trumpet horns a major third apart. It sounds until it is stopped.
kind: sound
let:
  low_note: 410 Hz
fade_in: 5 ms
fade_out: 60 ms
radius: 10 m
nodes:
  # The diaphragms take a moment to come up to pitch.
  sag: { envelope: { attack: 0 s, decay: 150 ms, gain: 0.06 } }
  low: { pulse: { frequency: low_note * (1 - sag), width: 22 % } }
  high: { pulse: { frequency: low_note * 1.24 * (1 - sag), width: 27 % } }
  reeds: { shaper: { in: low + high, drive: 0.6 } }
  flare: { bandpass: { in: reeds, centre: 2400 Hz, q: 2 } }
  body: { lowpass: { in: reeds, cutoff: 1200 Hz } }
  horn: { mix: { flare: -3 dB, body: -9 dB } }
output: horn
