# A railing that stops a car. It runs along from the origin.
kind: prop
let:
  length: 6 m
  height: 1.1 m
  panels: ceil(length / 2 m)

parts:
  post:
    repeat: { i: panels + 1 }
    box: { along: [0, 8 cm], up: [0, height - 4 cm], across: [-4 cm, 4 cm] }
    at: { along: i * (length - 8 cm) / panels }
    material: rail
  bar:
    repeat: { i: 2 }
    box: { along: [2 cm, length - 2 cm], up: [0, 6 cm], across: [-2 cm, 2 cm] }
    at: { up: (i + 1) * height / 3 - 6 cm }
    material: rail
  handrail:
    box: { along: [0, length], up: [height - 4 cm, height + 4 cm], across: [-5 cm, 5 cm] }
    material: panel_yellow

colliders:
  whole: { box: { along: [0, length], up: [0, height], across: [-5 cm, 5 cm] } }
