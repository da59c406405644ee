# The markings of a runway that starts at the origin and runs along. They are too thin to feel, so nothing collides.
kind: prop
let:
  length: 96 m
  half_width: 5 m
  paint: [-1 cm, 6 mm]

parts:
  edge:
    box: { along: [0, length], up: $paint, across: [half_width - 20 cm, half_width] }
    material: line_white
    mirror: across
    collide: false
  dash:
    repeat: { i: 10 }
    box: { along: [0, 4 m], up: $paint, across: [-15 cm, 15 cm] }
    at: { along: (i + 1) * length / 12 + 2 m }
    material: line_white
    collide: false
  threshold:
    repeat: { end: 2, bar: 4 }
    box: { along: [0, 4 m], up: $paint, across: [50 cm, 1 m] }
    at: { along: end * (length - 4 m), across: bar * 1 m }
    material: line_white
    mirror: across
    collide: false
