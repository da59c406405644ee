kind: prop
parts:
  wall: { box: { along: [0, 2400], up: [0, 300], across: [0, 20] }, material: brick }
