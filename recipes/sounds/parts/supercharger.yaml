# A Roots supercharger. A belt ties it to the crank, so it whines with the revs, and hardest with its bypass valve shut.
kind: sound
let:
  pulley: 2.1 # turns of its rotors to one of the crank
  lobes: 4 # on each of the two rotors
redline: 7000 rpm
inputs:
  rpm: { range: [0, 20000 rpm], default: 850 rpm }
  throttle: { range: [0, 1], smoothing: 60 ms }
  running: { default: 1, smoothing: 0.2 s }
  behind: { range: [-1, 1], smoothing: 80 ms }
  inside: { smoothing: 80 ms }
nodes:
  boost: min(rpm / 6000 rpm, 1) * (0.15 + 0.85 * throttle) * running
  whine:
    partials:
      base: rpm / 60 * pulley * lobes
      orders: { 1: 0.35, 2: 1, 3: 0.2, 4: 0.5, 6: 0.25, 8: 0.1 }
      gain: 0.03 * boost * (1 - 0.6 * behind + 0.8 * inside) # It is under the bonnet.
output: whine
