kind: sound
duration: 0.1 s
nodes:
  low: { sine: { frequency: 220 Hz } }
  high: { sine: { frequency: 330 Hz } }
output: low / 2
