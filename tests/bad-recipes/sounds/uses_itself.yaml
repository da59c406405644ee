kind: sound
nodes:
  again: { use: uses_itself }
  tyres: { use: tyre_noise, inputs: { slip: 1 } }
output: again + tyres
