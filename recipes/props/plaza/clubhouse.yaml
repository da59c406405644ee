# A row of pit garages under a glazed lounge. Its front is at the origin, facing along.
kind: prop
let:
  name: PADDOCK
  bays: 4
  bay: 5.5 m
  half_width: bays * bay / 2
  depth: 9 m
  door: 3 m
  deck: 4 m # the lounge's floor
  eaves: deck + 3 m
  glazing: -1.6 m # set back, to leave a balcony

parts:
  garages:
    box: { along: [-depth, -30 cm], up: [-30 cm, deck - 30 cm], across: [-half_width, half_width] }
    material: panel_white
  pillar:
    repeat: { i: bays + 1 }
    box: { along: [-40 cm, 0], up: [-20 cm, deck - 30 cm], across: [-35 cm, 35 cm] }
    at: { across: -half_width + i * bay }
    material: brick
  shutter:
    repeat: { i: bays }
    box: { along: [-30 cm, -24 cm], up: [0, door], across: [55 cm, bay - 55 cm] }
    at: { across: -half_width + i * bay }
    material: shutter
  shutter_box:
    repeat: { i: bays }
    box: { along: [-30 cm, -8 cm], up: [door, door + 32 cm], across: [45 cm, bay - 45 cm], bevel: 3 cm }
    at: { across: -half_width + i * bay }
    material: panel_navy

  balcony:
    box: { along: [-depth - 20 cm, 70 cm], up: [deck - 30 cm, deck], across: [-half_width - 50 cm, half_width + 50 cm] }
    material: concrete
  handrail:
    box: { along: [52 cm, 60 cm], up: [deck + 100 cm, deck + 106 cm], across: [-half_width - 30 cm, half_width + 30 cm] }
    material: rail
  baluster:
    repeat: { i: 3 * bays + 1 }
    box: { along: [53 cm, 59 cm], up: [deck, deck + 100 cm], across: [-3 cm, 3 cm] }
    at: { across: -half_width + i * bay / 3 }
    material: rail
    collide: false

  lounge:
    box: { along: [-depth + 50 cm, glazing], up: [deck, eaves], across: [-half_width + 50 cm, half_width - 50 cm] }
    material: window
  mullion:
    repeat: { i: 3 * bays + 1 }
    box: { along: [-depth + 42 cm, glazing + 8 cm], up: [deck, eaves], across: [-6 cm, 6 cm] }
    at: { across: (half_width - 62 cm) * (2 * i / (3 * bays) - 1) }
    material: panel_white
    collide: false
  end_wall:
    box: { along: [-depth + 30 cm, -depth / 2], up: [deck, eaves], across: [half_width - 50 cm, half_width - 20 cm] }
    material: brick
    mirror: across
  roof:
    box:
      along: [-depth, 20 cm]
      up: [eaves, eaves + 45 cm]
      across: [-half_width - 20 cm, half_width + 20 cm]
      top: { along: [-depth - 40 cm, 110 cm], across: [-half_width - 90 cm, half_width + 90 cm] }
    material: panel_white
  name:
    text: { text: $name, centre: { up: eaves + 135 cm }, height: 1.8 m, depth: 30 cm, width: 2 * half_width - 4 m }
    material: panel_red
