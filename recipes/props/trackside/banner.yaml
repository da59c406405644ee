# Stands over a stage's start or finish. A track stretches the gap between the poles to fit.
kind: prop
let:
  title: START
  gap: 6 m
  bottom: 4.7 m
  top: 6 m
parts:
  pole:
    cylinder: { from: { up: -1 m, across: gap + 15 cm }, to: { up: top + 30 cm, across: gap + 15 cm }, radius: 15 cm, segments: 8 }
    mirror: across
    material: timber
  cloth:
    box: { along: [-2 cm, 2 cm], up: [bottom, top], across: [-gap - 5 cm, gap + 5 cm] }
    material: panel_red
  title:
    text: { text: $title, centre: { along: -2 cm, up: (bottom + top) / 2 }, height: 80 cm, depth: 1 cm, facing: back }
    material: lettering
