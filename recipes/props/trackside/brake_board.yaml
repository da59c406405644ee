# The distance to a corner. Place it with `turn: 90 deg`, so that it faces the cars.
kind: prop
let:
  text: "100"
parts:
  post:
    box: { along: [-10 cm, -3 cm], up: [-80 cm, 1.9 m], across: [45 cm, 52 cm] }
    mirror: across
    material: rail
  board:
    box: { along: [-3 cm, 0], up: [1 m, 2 m], across: [-80 cm, 80 cm] }
    material: panel_white
  number:
    text: { text: $text, centre: { up: 1.5 m }, height: 60 cm, width: 1.4 m, depth: 5 mm }
    material: gloss_black
