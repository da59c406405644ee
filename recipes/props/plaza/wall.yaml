# A brick wall with a pier at each end. It runs along, and its faces are `half_thickness` to either side.
kind: prop
let:
  half_length: 4 m
  half_thickness: 17 cm
  height: 2.3 m
  pier: 28 cm # from a pier's centre to its side

parts:
  bricks:
    box: { along: [-half_length, half_length], up: [0, height], across: [-half_thickness, half_thickness] }
    material: brick
  coping:
    box:
      along: [-half_length, half_length]
      up: [height, height + 10 cm]
      across: [-half_thickness - 4 cm, half_thickness + 4 cm]
      bevel: 2 cm
    material: concrete
  pier:
    box: { along: [half_length, half_length + 2 * pier], up: [0, height + 25 cm], across: [-pier, pier] }
    material: brick
    mirror: along
  cap:
    box:
      along: [half_length - 5 cm, half_length + 2 * pier + 5 cm]
      up: [height + 25 cm, height + 40 cm]
      across: [-pier - 5 cm, pier + 5 cm]
      bevel: 4 cm
    material: concrete
    mirror: along
