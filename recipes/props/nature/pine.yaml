# A spruce. A scatter grows several, each from another seed.
kind: prop
let:
  height: 12 m
  spread: 2.7 m
  tiers: 4 # more make it denser
  snow: 0
  seed: 1
parts:
  boughs:
    tree: { foliage: needles, height: height, spread: spread, branches: 14 * tiers, snow: snow, seed: seed }
    material: needles
