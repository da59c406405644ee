# What the sounds of tyres on a surface share: the inputs that a game sets. Extend it, and name it in a palette.
kind: sound
abstract: true
fade_in: 30 ms
fade_out: 0.1 s
radius: 6 m
inputs:
  speed: { range: [0, 80 m/s], default: 20 m/s }
  skid: { range: [0, 1] }
  weight: { range: [0, 6000], default: 1400 } # The kilograms on the tyres that are on this surface.
nodes:
  size: sqrt(weight / 1400) # 1 for a whole car, and a quarter for a bicycle.
  pace: sqrt(speed / 20)
  grain: { noise: {} }
