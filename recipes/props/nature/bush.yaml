# A car goes through it.
kind: prop
let:
  height: 1.4 m
  snow: 0
  seed: 1
parts:
  top:
    tree: { shape: dome, height: height, spread: 0.7 * height, bare: 0.05, branches: 7, twigs: 0, clump: 0.36 * height, snow: snow, seed: seed }
    material: oak_leaves
