# A field shelter with hay in it. Its open side is at the origin, facing along.
kind: prop
let:
  half_width: 3.2 m
  depth: 4 m
  eaves: 2.9 m
  ridge: 4.3 m
  overhang: 45 cm
  drop: overhang * (ridge - eaves) / half_width # how far the overhang falls below the eaves

parts:
  side:
    box: { along: [-depth, 0], up: [-10 cm, eaves], across: [half_width - 12 cm, half_width] }
    material: boards
    mirror: across
  back:
    box: { along: [-depth, -depth + 12 cm], up: [-10 cm, eaves], across: [12 cm - half_width, half_width - 12 cm] }
    material: boards
  loft:
    extrude: { along: [-depth, 0], outline: [[-half_width, eaves], [half_width, eaves], [0, ridge]] }
    material: boards
  roof:
    extrude:
      along: [-depth - overhang, overhang]
      outline:
        - [0, ridge]
        - [half_width + overhang, eaves - drop]
        - [half_width + overhang, eaves - drop + 14 cm]
        - [0, ridge + 14 cm]
    material: iron
    mirror: across
  post:
    box: { along: [-10 cm, 6 cm], up: [-15 cm, eaves - 20 cm], across: [half_width - 20 cm, half_width + 4 cm] }
    material: panel_white
    mirror: across
  beam:
    box: { along: [-10 cm, 6 cm], up: [eaves - 20 cm, eaves - 1 cm], across: [-half_width - 4 cm, half_width + 4 cm] }
    material: panel_white
  bale:
    repeat: { i: 3 }
    box: { along: [-depth + 30 cm, -depth + 100 cm], up: [0, 50 cm], across: [0, 115 cm], bevel: 7 cm }
    at: { across: i * 120 cm - 2.8 m }
    material: hay
  top_bale:
    repeat: { i: 2 }
    box: { along: [-depth + 33 cm, -depth + 103 cm], up: [50 cm, 100 cm], across: [0, 115 cm], bevel: 7 cm }
    at: { across: i * 122 cm - 2.25 m }
    material: hay
