kind: prop
let:
  height: 9 m
  seed: 1
parts:
  top:
    tree: { foliage: fronds, height: height, spread: 3.2 m, trunk: 20 cm, bend: 0.7, branches: 18, droop: 0.6, bark: "#8a7254", seed: seed }
    material: palm_leaves
