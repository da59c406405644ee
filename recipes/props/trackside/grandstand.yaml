# It faces the road along `along`. A track levels the ground under it.
kind: prop
let:
  bays: 5
  bay: 9 m
  rows: 9
  tread: 95 cm
  rise: 55 cm
  podium: 1.6 m
  full: 0.55 # the share of the seats that are taken
  half: bays * bay / 2
  back: -rows * tread - 1 m
  top_row: podium + rows * rise
  eaves: top_row + 3 m
parts:
  step:
    repeat: { row: rows }
    box: { along: [-1 m - (row + 1) * tread, -1 m - row * tread], up: [-1 m, podium + row * rise], across: [-half, half] }
    material: concrete
  seats:
    repeat: { row: rows }
    let:
      front: -1.45 m - row * tread
      floor: podium + row * rise
    extrude:
      across: [-half + 70 cm, -half + bay - 70 cm]
      outline: [[front, floor], [front, floor + 40 cm], [front - 36 cm, floor + 40 cm], [front - 44 cm, floor + 85 cm], [front - 48 cm, floor]]
    mirror: across
    material: panel_red
    collide: false
  middle_seats:
    repeat: { row: rows, block: bays - 2 }
    let:
      front: -1.45 m - row * tread
      floor: podium + row * rise
    extrude:
      across: [-half + bay + 70 cm, -half + 2 * bay - 70 cm]
      outline: [[front, floor], [front, floor + 40 cm], [front - 36 cm, floor + 40 cm], [front - 44 cm, floor + 85 cm], [front - 48 cm, floor]]
    at: { across: block * bay }
    material: panel_yellow
    collide: false
  spectators:
    repeat: { block: bays }
    crowd:
      across: [-half + 80 cm, -half + bay - 80 cm]
      rows: rows
      tread: tread
      rise: rise
      full: full
      seated: true
      clothes: ["#c8161d", "#f5b81c", "#e9e7e1", "#14233c", "#2a6fd0", "#e8701a", "#2f8f5a"]
      seed: block + 1
    at: { along: -1.68 m, up: podium + 40 cm, across: block * bay }
    material: denim
  parapet:
    box: { along: [-1 m, -70 cm], up: [-1 m, podium + 80 cm], across: [-half, half] }
    material: panel_navy
  slogan:
    text: { text: PADDOCK RACEWAY, centre: { along: -70 cm, up: 1.55 m }, height: 95 cm, depth: 2 cm, facing: forward }
    material: lettering
  back_wall:
    box: { along: [back - 30 cm, back], up: [-1 m, top_row + 80 cm], across: [-half, half] }
    material: concrete
  end_wall:
    extrude:
      across: [half, half + 30 cm]
      outline: [[-70 cm, -1 m], [-70 cm, podium + 80 cm], [back - 30 cm, top_row + 80 cm], [back - 30 cm, -1 m]]
    mirror: across
    material: panel_white
  truss:
    repeat: { i: bays + 1 }
    extrude:
      across: [-12 cm, 12 cm]
      outline:
        - [back - 90 cm, -1 m]
        - [back - 30 cm, -1 m]
        - [back - 30 cm, eaves - 1.3 m]
        - [0, eaves + 1 m]
        - [0, eaves + 1.2 m]
        - [back - 90 cm, eaves]
    at: { across: (half - 20 cm) * (2 * i / bays - 1) }
    material: panel_red
    collide: false
  roof:
    extrude:
      across: [-half - 60 cm, half + 60 cm]
      outline: [[back - 90 cm, eaves], [0, eaves + 1.2 m], [0, eaves + 1.4 m], [back - 90 cm, eaves + 20 cm]]
    material: panel_white
