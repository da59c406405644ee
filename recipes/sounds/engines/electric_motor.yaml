# An electric car: the whine of its motor and its one gear, which rise from nothing with the speed, over tyres and wind.
kind: sound
let:
  top: 16000 rpm
redline: top
fade_in: 0.2 s
fade_out: 0.4 s
radius: 5 m
inputs:
  rpm: { range: [0, top * 1.3], default: 0 rpm, smoothing: 40 ms }
  throttle: { range: [0, 1], smoothing: 80 ms }
  skid: { range: [0, 1] }
  speed: { range: [0, 80 m/s] }
  tyre_roar: { default: 1 }
nodes:
  turning: min(rpm / 1500 rpm, 1)
  # Eight poles, and a pinion of 23 teeth.
  whine:
    partials: { base: rpm / 60, orders: { 4: 0.5, 8: 1, 16: 0.3, 23: 0.4 }, gain: turning * (0.02 + 0.06 * throttle) }
  tyres: { use: tyre_noise }
  wind: { use: wind_noise }
output: whine + tyres + wind
