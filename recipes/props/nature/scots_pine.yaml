# A tall conifer with a bare, red trunk.
kind: prop
let:
  height: 17 m
  snow: 0
  seed: 1
parts:
  boughs:
    tree:
      foliage: needles
      shape: dome
      height: height
      spread: height / 6
      bare: 0.52
      trunk: height / 65
      branches: 44
      angle: 82 deg
      droop: 0.1
      bark: "#7a4a2e"
      snow: snow
      seed: seed
    material: needles
