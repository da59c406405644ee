kind: prop
parts:
  hull:
    material: timber
    loft:
      stations:
        bow: { along: 2 m, outline: [[0, 0], [1, 1], [-1, 1]] }
        stern: { along: 0, outline: [[-1, 0], [1, 0], [1, 1], [-1, 1]] }
