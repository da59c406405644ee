# A shelter with a marshal and a flag. It faces the road along `along`.
kind: prop
let:
  number: "1"
  floor: 40 cm
  eaves: 2.7 m
parts:
  platform:
    box: { along: [-1 m, 1 m], up: [-1 m, floor], across: [-1.2 m, 1.2 m] }
    material: concrete
  screen:
    box: { along: [92 cm, 1 m], up: [floor, floor + 85 cm], across: [-1.2 m, 1.2 m] }
    material: tape
  number:
    text: { text: $number, centre: { along: 1 m, up: floor + 43 cm }, height: 50 cm, width: 2 m, depth: 5 mm }
    material: lettering
  post:
    repeat: { row: 2 }
    box: { along: [-98 cm, -90 cm], up: [floor, eaves], across: [1.1 m, 1.18 m] }
    at: { along: row * 1.8 m }
    mirror: across
    material: panel_white
  roof:
    extrude:
      across: [-1.4 m, 1.4 m]
      outline: [[-1.2 m, eaves - 5 cm], [1.3 m, eaves - 5 cm], [1.3 m, eaves + 5 cm], [0, eaves + 40 cm], [-1.2 m, eaves + 5 cm]]
    material: panel_white
  marshal:
    crowd: { across: [-30 cm, 35 cm], clothes: [tape], full: 1 }
    at: { along: 40 cm, up: floor }
    material: tape
  pole:
    cylinder: { from: { along: 95 cm, up: floor + 80 cm, across: 70 cm }, to: { along: 1.7 m, up: 2.3 m, across: 70 cm }, radius: 1.5 cm, segments: 4 }
    material: iron
    collide: false
  flag:
    extrude:
      across: [69.5 cm, 70.5 cm]
      outline: [[1.7 m, 2.3 m], [1.33 m, 1.77 m], [1.45 m, 1.2 m], [1.85 m, 1.6 m]]
    material: panel_yellow
    collide: false
