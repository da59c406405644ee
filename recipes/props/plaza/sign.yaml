# A station's sign. Place it with its own words: `{ use: sign, with: { number: "2", title: WALL, text: ... } }`.
kind: prop
let:
  number: "1"
  title: TITLE
  text: What to try
  half_width: 1.7 m
  bottom: 85 cm
  top: 2.85 m
  header: top - 58 cm # where the red band ends
  face: 5 cm

parts:
  post:
    box: { along: [-7 cm, 7 cm], up: [0, top + 8 cm], across: [half_width - 2 cm, half_width + 10 cm], bevel: 1.5 cm }
    material: iron
    mirror: across
  foot:
    box: { along: [-22 cm, 22 cm], up: [-5 cm, 16 cm], across: [half_width - 14 cm, half_width + 22 cm], bevel: 3 cm }
    material: concrete
    mirror: across
  board:
    box: { along: [-face, face], up: [bottom, header], across: [-half_width, half_width] }
    material: panel_navy
  band:
    box: { along: [-face, face], up: [header, top], across: [-half_width + 58 cm, half_width] }
    material: panel_red
  badge:
    box: { along: [-face, face], up: [header, top], across: [-half_width, -half_width + 58 cm] }
    material: panel_yellow
  number:
    text: { text: $number, centre: { along: face, up: top - 29 cm, across: -half_width + 29 cm }, height: 34 cm }
    material: panel_navy
  title:
    text: { text: $title, centre: { along: face, up: top - 29 cm, across: 29 cm }, height: 27 cm, width: 2.5 m }
    material: lettering
  words:
    text: { text: $text, centre: { along: face, up: (bottom + header) / 2 }, height: 17 cm, width: 3.05 m, depth: 3 mm }
    material: lettering

# Solid down to the ground, or a low bonnet would slide under the board and wedge there.
colliders:
  whole: { box: { along: [-7 cm, 7 cm], up: [0, top + 8 cm], across: [-half_width - 10 cm, half_width + 10 cm] }, surface: panel_navy }
