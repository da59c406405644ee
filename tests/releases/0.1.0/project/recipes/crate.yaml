kind: prop
let:
  side: 80 cm
parts:
  body:
    box: { along: [0, side], up: [0, side], across: [0, side] }
    material: timber
  hatch:
    box: { along: [10 cm, 40 cm], up: [side - 5 cm, side + 5 cm], across: [10 cm, 40 cm] }
    out_of: body
    gap: 5 mm
    material: paint
    allow: [floating]
  beacon:
    sphere: { centre: { along: 60 cm, up: side, across: 60 cm }, radius: 8 cm }
    material: beacon
