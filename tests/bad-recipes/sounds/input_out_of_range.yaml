kind: sound
redline: 9500 rpm
inputs:
  rpm: { range: [0, 9000], default: 850 }
  throttle: { range: [0, 1], default: 100 }
  speed: { range: [80, 0] }
output: rpm * throttle * speed
