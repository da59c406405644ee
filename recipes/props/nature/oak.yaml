kind: prop
let:
  fork: 3 m
  crown: 3.2 m
  height: fork + 2.1 * crown
  snow: 0
  seed: 1
parts:
  top:
    tree: { height: height, spread: 1.2 * crown, bare: 0.85 * fork / height, trunk: 36 cm, snow: snow, seed: seed }
    material: oak_leaves
