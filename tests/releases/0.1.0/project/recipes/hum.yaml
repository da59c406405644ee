kind: sound
redline: 2000 rpm
inputs:
  rpm: { range: [0, 2000], default: 1000 }
  throttle: { range: [0, 1] }
nodes:
  crank: { partials: { base: rpm / 60, orders: { 3: 1, 6: 0.5 }, gain: 0.1 } }
output: crank
