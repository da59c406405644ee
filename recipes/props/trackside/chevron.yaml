# It points to the right of whoever faces it. Place it with `mirror: corner`, and it points the way that the road turns.
kind: prop
let:
  arrows: 2
  half: arrows * 30 cm + 10 cm
  bottom: 85 cm
  top: 1.55 m
parts:
  post:
    box: { along: [-9 cm, -2 cm], up: [-80 cm, top], across: [half - 25 cm, half - 18 cm] }
    mirror: across
    material: rail
  board:
    box: { along: [-2 cm, 0], up: [bottom, top], across: [-half, half] }
    material: panel_red
  arrow:
    repeat: { i: arrows }
    let:
      middle: (bottom + top) / 2
    extrude:
      along: [0, 1 cm]
      outline: [[0, bottom + 6 cm], [22 cm, bottom + 6 cm], [50 cm, middle], [22 cm, top - 6 cm], [0, top - 6 cm], [28 cm, middle]]
    at: { across: 15 cm - half + i * 60 cm }
    material: lettering
    collide: false
