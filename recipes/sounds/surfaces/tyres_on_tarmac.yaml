# Rolling on a hard road: air pumped out of the tread, and the drumming of the carcass.
extends: tyres_on_ground
nodes:
  tread: { bandpass: { in: grain, centre: 600 + speed * 5, q: 0.9, gain: speed / 80 * 0.16 } }
  carcass: { bandpass: { in: grain, centre: 210 Hz, q: 2.5, gain: pace * 0.05 } }
output: (tread + carcass) * size
