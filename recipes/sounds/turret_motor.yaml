# The turret's drive: a hum while it is manned, and a motor and gears that rise with the rate of slew.
kind: sound
fade_in: 0.2 s
fade_out: 0.3 s
radius: 3 m
inputs:
  speed: { range: [0, 1], smoothing: 90 ms }
nodes:
  shaft: 22 + 46 * speed # Turns a second.
  hum: { partials: { base: 100 Hz, orders: { 1: 1, 2: 0.4, 3: 0.25 }, gain: 0.015 } }
  # Twelve slots in the rotor, and a pinion of seventeen teeth with a sideband from being a little off centre.
  whine: { partials: { base: shaft, orders: { 2: 0.5, 12: 0.6, 16: 0.2, 17: 0.8, 18: 0.2, 24: 0.2, 34: 0.3 } } }
  teeth: { saw: { frequency: shaft / 2 } }
  grease: { pink_noise: { gain: 1 + teeth } }
  ring_gear: { bandpass: { in: grease, centre: 500 + 500 * speed, q: 1.5 } }
output: hum + (whine * 0.07 + ring_gear * 0.5) * sqrt(speed)
