# A rail: `rails: { use: stone_wall }`.
kind: prop
let:
  height: 85 cm
parts:
  wall:
    extrude:
      along: [0, 4 m]
      outline: [[0, -30 cm], [55 cm, -30 cm], [48 cm, height - 12 cm], [28 cm, height], [7 cm, height - 12 cm]]
    material: masonry
