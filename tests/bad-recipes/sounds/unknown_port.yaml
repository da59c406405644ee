kind: sound
inputs:
  rpm: { range: [0, 9000] }
nodes:
  buzz: { saw: { frequency: rmp / 60 } }
  soft: { lowpass: { in: buzz, cutof: 800 Hz } }
  thin: { highpass: { in: soft } }
  loud: tan(thin)
output: loud
