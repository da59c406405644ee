kind: prop
parts:
  slab: { box: { along: [0, 1 m], up: [10 cm, 10 cm], across: [0, 1 m] }, material: concrete }
