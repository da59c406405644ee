kind: prop
let:
  height: 10 m
  foliage: leaves # or `bare`, for winter
  snow: 0
  seed: 1
parts:
  top:
    tree:
      foliage: $foliage
      shape: flame
      height: height
      spread: height / 4.6
      bare: 0.32
      trunk: height / 70
      bend: 0.4
      branches: 14
      angle: 40 deg
      droop: 0.55
      bark: "#dedacf"
      bands: "#34302c"
      snow: snow
      seed: seed
    material: birch_leaves
