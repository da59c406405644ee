# A pad of tarmac with a painted outline, for a vehicle to stand on. It is too thin to feel, so nothing collides.
kind: prop
let:
  half_length: 3.4 m
  half_width: 1.9 m
  margin: 25 cm
  line: 12 cm

parts:
  pad:
    box:
      along: [-half_length - margin, half_length + margin]
      up: [-2 cm, 4 mm]
      across: [-half_width - margin, half_width + margin]
    material: tarmac
    collide: false
  side_line:
    box: { along: [-half_length, half_length], up: [0, 8 mm], across: [half_width - line, half_width] }
    material: line_white
    mirror: across
    collide: false
  end_line:
    box: { along: [half_length - line, half_length], up: [0, 8 mm], across: [line - half_width, half_width - line] }
    material: line_white
    mirror: along
    collide: false
