# A rail that stops nothing: `rails: { use: tape, post: stake, solid: false }`.
kind: prop
parts:
  ribbon:
    box: { along: [0, 4 m], up: [86 cm, 95 cm], across: [0, 5 mm] }
    material: tape
    allow: [floating]
