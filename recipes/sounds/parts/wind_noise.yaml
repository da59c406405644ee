# Air over the body. Its pressure goes as the square of the speed, and it gets brighter too.
kind: sound
inputs:
  speed: { range: [0, 80 m/s] }
nodes:
  air: { noise: {} }
  rush: { lowpass: { in: air, cutoff: 250 + speed * 6, gain: (speed / 80) ^ 2 * 0.5 } }
output: rush
