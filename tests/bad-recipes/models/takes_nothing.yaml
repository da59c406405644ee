kind: prop
parts:
  block: { box: { along: [0, 1], up: [0, 1], across: [0, 1] }, material: brick }
  inlay: { out_of: block, sphere: { centre: { up: 3 m }, radius: 50 cm }, material: iron }
