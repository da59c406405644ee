kind: sound
nodes:
  motor: { engine: { rpm: 3000, cylinders: 4, resonances: [{ frequency: 400 Hz, gain: 60 dB }] } }
  other: { engine: { rpm: 3000, cylinders: 4, strengths: [1, 1.2, 0.8] } }
output: motor + other
