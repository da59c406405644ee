kind: prop
parts:
  plate:
    extrude: { up: [0, 1 cm], outline: [[0, 0], [2, 1], [2, 0], [0, 2]] }
    material: iron
