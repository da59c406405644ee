# A post-and-rail fence that runs across, from the origin to the left.
kind: prop
let:
  panels: 4
  panel: 2.5 m

parts:
  post:
    repeat: { i: panels + 1 }
    box: { along: [-7 cm, 7 cm], up: [-20 cm, 135 cm], across: [-7 cm, 7 cm] }
    at: { across: i * panel }
    material: panel_white
  rail:
    repeat: { i: 3 }
    box: { along: [-2.5 cm, 2.5 cm], up: [32 cm, 45 cm], across: [0, panels * panel] }
    at: { up: i * 39 cm }
    material: panel_white

colliders:
  whole: { box: { along: [-7 cm, 7 cm], up: [0, 130 cm], across: [-7 cm, panels * panel + 7 cm] } }
