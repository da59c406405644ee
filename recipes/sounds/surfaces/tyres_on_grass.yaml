# Turf: soft thuds from uneven ground, a swish of blades, and tearing as the tyres slide.
extends: tyres_on_ground
nodes:
  dice: { noise: {} }
  lumps: { lowpass: { in: dice, cutoff: 6 + speed * 0.5, gain: 60 } }
  thuds: { lowpass: { in: grain * (0.6 + abs(lumps)), cutoff: 130 Hz, gain: 0.5 } }
  swish: { bandpass: { in: grain, centre: 4500 Hz, q: 0.7, gain: 0.014 } }
  tearing: { bandpass: { in: grain * (0.6 + abs(lumps)), centre: 700 Hz, q: 0.8, gain: skid * 0.14 } }
output: (thuds + swish + tearing) * size * min(pace, 1.3)
