kind: prop
let:
  size: 1.8 m
  snow: 0
  seed: 1
parts:
  stone:
    boulder: { size: size, snow: snow, seed: seed }
    material: stone
