# Bodywork dragged along something hard: a grinding that catches and slips, and panels that shriek.
kind: sound
fade_in: 10 ms
fade_out: 0.1 s
radius: 7 m
inputs:
  speed: { range: [0, 80 m/s], default: 15 m/s }
nodes:
  grit: { noise: {} }
  dice: { noise: {} }
  catch: { lowpass: { in: dice, cutoff: 45 Hz, gain: 35 } }
  rasp: grit * (0.4 + abs(catch))
  grind: { bandpass: { in: rasp, centre: 900 + speed * 25, q: 0.8, gain: 0.22 } }
  # A plate's modes are not harmonic.
  low_mode: { bandpass: { in: rasp, centre: 1730 Hz, q: 40, gain: 0.7 } }
  high_mode: { bandpass: { in: rasp, centre: 3110 Hz, q: 50, gain: 0.6 } }
output: (grind + low_mode + high_mode) * min(sqrt(speed / 15), 1.3)
