# The hover bike: pads that hum, a compressor that whines with the revs, and a jet that roars with the throttle.
kind: sound
let:
  idle: 1000 rpm
  top: 9000 rpm
redline: top
fade_in: 0.5 s
fade_out: 1.2 s
radius: 6 m
inputs:
  rpm: { range: [0, top * 1.3], default: idle, smoothing: 120 ms }
  throttle: { range: [0, 1], smoothing: 150 ms }
  speed: { range: [0, 80 m/s] }
nodes:
  spool: rpm / top
  # The pads are a little out of tune with each other, so the hum throbs.
  hum:
    partials: { base: 58 + 62 * spool, orders: { 1: 1, 1.03: 0.5, 2: 0.6, 2.05: 0.3, 3: 0.3, 5: 0.12 }, gain: 0.055 }
  # Two stages, of 17 and 23 blades.
  whine:
    partials: { base: 14 + rpm / 75, orders: { 8: 0.4, 17: 1, 23: 0.5, 34: 0.15 }, gain: 0.012 + 0.045 * spool }
  air: { pink_noise: {} }
  jet: { bandpass: { in: air, centre: 300 + 900 * spool, q: 0.6, gain: 0.15 + spool * (0.25 + 1.1 * throttle) } }
  wind: { use: wind_noise }
output: hum + whine + jet + wind
