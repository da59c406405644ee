# Straight-cut gears. One pair meshes at the engine's speed and the final drive at the road's, so they part at each change.
kind: sound
let:
  input_teeth: 21
  crown_teeth: 41
  circumference: 2 m # of a driven tyre
redline: 7000 rpm
inputs:
  rpm: { range: [0, 20000 rpm], default: 850 rpm }
  throttle: { range: [0, 1], smoothing: 60 ms }
  speed: { range: [0, 80 m/s], default: 20 m/s }
  inside: { smoothing: 80 ms }
nodes:
  # The teeth carry the engine's braking too, so they never fall silent. The cabin is where they are loudest.
  level: smoothstep(0, 25, speed) * (0.5 + 0.5 * throttle) * (0.012 + 0.03 * inside)
  # The sidebands are of a wheel that is a little off centre.
  mesh: { partials: { base: rpm / 60 * input_teeth, orders: { 0.95: 0.2, 1: 1, 1.05: 0.2, 2: 0.3 }, gain: level * 0.6 } }
  final_drive: { partials: { base: speed / circumference * crown_teeth, orders: { 1: 1, 2: 0.5, 3: 0.2 }, gain: level } }
output: mesh + final_drive
