# A bicycle: the chain purrs while the rider pedals, and the freewheel ticks while they coast.
kind: sound
let:
  circumference: 2.14 m # of a tyre
  pawl_teeth: 18
  sprocket_teeth: 16
fade_out: 0.2 s
radius: 3 m
inputs:
  speed: { range: [0, 20 m/s] }
  throttle: { range: [0, 1], smoothing: 80 ms }
  skid: { range: [0, 1] }
  tyre_roar: { default: 1 }
nodes:
  turns: speed / circumference # Of the wheel, in a second.
  rolling: smoothstep(0, 0.5, speed)
  grain: { noise: {} }
  pawl: { pulse: { frequency: turns * pawl_teeth } }
  snap: { envelope: { trigger: pawl, attack: 0.1 ms, decay: 9 ms } }
  tick: { bandpass: { in: grain * snap, centre: 4200 Hz, q: 4, gain: 1.1 * (1 - throttle) } }
  links: { saw: { frequency: turns * sprocket_teeth } }
  chain: { bandpass: { in: grain * (1 + links), centre: 1700 Hz, q: 2, gain: 0.12 * throttle } }
  tread: { bandpass: { in: grain, centre: 300 + speed * 25, q: 1.2, gain: speed * 0.022 * tyre_roar } }
  scrub: { bandpass: { in: grain, centre: 1300 Hz, q: 1.5, gain: skid * 0.3 } }
  wind: { use: wind_noise, inputs: { speed: speed * 2.5 } } # There is no cabin to keep it out.
output: (tick + chain) * rolling + tread + scrub + wind
