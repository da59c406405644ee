# An arch over a road that runs along, with words for each direction of travel.
kind: prop
let:
  going: CIRCUIT
  coming: PADDOCK
  half_span: 5.2 m
  clearance: 4.8 m
  top: clearance + 1.3 m
  leg: 90 cm

parts:
  leg:
    box:
      along: [-60 cm, 60 cm]
      up: [0, top + 35 cm]
      across: [half_span, half_span + leg]
      top: { along: [-36 cm, 36 cm], across: [half_span, half_span + leg - 30 cm] }
      bevel: 5 cm
    material: panel_white
    mirror: across
  plinth:
    box: { along: [-75 cm, 75 cm], up: [-10 cm, 50 cm], across: [half_span - 12 cm, half_span + leg + 12 cm], bevel: 6 cm }
    material: concrete
    mirror: across
  beam:
    box: { along: [-25 cm, 25 cm], up: [clearance, top], across: [-half_span - 10 cm, half_span + 10 cm] }
    material: panel_red
  chequer:
    repeat: { row: 4, column: 2 }
    box: { along: [-26 cm, 26 cm], up: [0, 30 cm], across: [0, 30 cm] }
    at:
      up: clearance + 5 cm + row * 30 cm
      across: half_span - 130 cm + (2 * column + mod(row, 2)) * 30 cm
    material: panel_white
    mirror: across
    collide: false
  going:
    text: { text: $going, centre: { along: -25 cm, up: clearance + 65 cm }, height: 72 cm, depth: 4 cm, width: 7 m, facing: back }
    material: lettering
  coming:
    text: { text: $coming, centre: { along: 25 cm, up: clearance + 65 cm }, height: 72 cm, depth: 4 cm, width: 7 m }
    material: lettering
