# The deck that rides up and down inside `lift_tower`. Its ends are ramped, for driving on from the ground.
kind: prop
let:
  half_length: 3.5 m
  half_width: 2.2 m
  top: 6 cm
  ramp: 20 cm
  kerb: 14 cm # its width, and its height above the deck
  flat: half_length - ramp

parts:
  deck: { box: { along: [-flat, flat], up: [0, top], across: [-half_width, half_width] }, material: shutter }
  ramp:
    wedge: { along: [flat, half_length], up: [0, top], across: [-half_width, half_width], rises: back }
    material: panel_yellow
    mirror: along
  kerb:
    box: { along: [-flat, flat], up: [top, top + kerb], across: [half_width - kerb, half_width] }
    material: panel_yellow
    mirror: across
  stripe:
    repeat: 7
    box: { along: [-22 cm, 22 cm], up: [top, top + kerb + 2 mm], across: [half_width - kerb - 2 mm, half_width + 2 mm] }
    at: { along: (index - 3) * 90 cm }
    material: iron
    mirror: across
    collide: false
  words:
    text: { text: HONK, centre: { along: 1.8 m, up: top }, height: 70 cm, depth: 3 mm, facing: up }
    material: panel_yellow
