# The face of `tunnel`, for a feature's `ends`. It looks out along minus `along`.
kind: prop
let:
  gap: 8 m
  shoulder: 4.6 m
  ceiling: 6.2 m
  haunch: 2 m
  top: 8.4 m
  thickness: 90 cm
parts:
  wing:
    extrude:
      along: [-thickness, 0]
      outline: [[gap, -4 m], [gap + 18.5 m, -4 m], [gap + 5 m, top - 2.2 m], [gap, top]]
    mirror: across
    material: concrete
  haunch:
    extrude: { along: [-thickness, 0], outline: [[gap, shoulder], [gap, ceiling], [gap - haunch, ceiling]] }
    mirror: across
    material: concrete
  lintel:
    box: { along: [-thickness, 0], up: [ceiling, top], across: [-gap, gap] }
    material: concrete
  band:
    box: { along: [-thickness - 8 cm, -thickness], up: [ceiling + 50 cm, top - 50 cm], across: [-gap + 1 m, gap - 1 m] }
    material: panel_red
    collide: false
  hazard:
    repeat: { i: 4 }
    box: { along: [-thickness - 3 cm, -thickness], up: [50 cm, 1 m], across: [gap, gap + 80 cm] }
    at: { up: i * 1 m }
    mirror: across
    material: panel_yellow
    collide: false
