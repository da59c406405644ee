kind: prop
let:
  height: 45 cm
  snow: 0
  seed: 1
parts:
  blades:
    tuft: { height: height, snow: snow, seed: seed }
    material: blades
