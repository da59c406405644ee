# A park bench, facing along.
kind: prop
let:
  half_length: 90 cm
  seat: 44 cm

parts:
  frame:
    extrude:
      across: [half_length - 22 cm, half_length - 16 cm]
      outline:
        - [24 cm, 0]
        - [22 cm, seat]
        - [-20 cm, seat]
        - [-22 cm, 90 cm]
        - [-28 cm, 90 cm]
        - [-30 cm, 0]
        - [-23 cm, 0]
        - [-18 cm, seat - 7 cm]
        - [15 cm, seat - 7 cm]
        - [17 cm, 0]
    material: iron
    mirror: across
  seat_slat:
    repeat: { i: 3 }
    box: { along: [-17 cm, -5 cm], up: [seat, seat + 4 cm], across: [-half_length, half_length] }
    at: { along: i * 14.5 cm }
    material: timber
  back_slat:
    repeat: { i: 2 }
    box: { along: [-22.5 cm, -17 cm], up: [60 cm, 72 cm], across: [-half_length, half_length] }
    at: { up: i * 16 cm }
    material: timber

colliders:
  whole: { box: { along: [-30 cm, 24 cm], up: [0, 88 cm], across: [-half_length, half_length] } }
