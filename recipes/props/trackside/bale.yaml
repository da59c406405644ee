# Straw, which a track stands end to end.
kind: prop
parts:
  straw:
    box: { along: [-40 cm, 40 cm], up: [-30 cm, 70 cm], across: [-75 cm, 75 cm], bevel: 9 cm }
    material: hay
  twine:
    box: { along: [-40.5 cm, 40.5 cm], up: [0, 70.5 cm], across: [33 cm, 36 cm] }
    mirror: across
    material: bark
    collide: false
