# Packed snow: a dull creak as the crystals break, and a hiss of powder in a slide.
extends: tyres_on_ground
nodes:
  dice: { noise: {} }
  chop: { lowpass: { in: dice, cutoff: 50 + speed * 4, gain: 250 / sqrt(50 + speed * 4) } }
  creak: { bandpass: { in: grain * chop * chop, centre: 650 + speed * 6, q: 2.2, gain: 0.17 } }
  packing: { lowpass: { in: grain, cutoff: 240 Hz, gain: 0.2 } }
  powder: { bandpass: { in: grain, centre: 2800 Hz, q: 0.6, gain: skid * 0.08 } }
output: (creak + packing + powder) * size * min(pace, 1.3)
