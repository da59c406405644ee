# A bench under a board of spanners, with a tool chest and a drum. The origin is at the foot of the wall behind it.
kind: prop
let:
  half_length: 1.2 m
  depth: 70 cm
  top: 92 cm

parts:
  leg:
    box: { along: [5 cm, depth - 5 cm], up: [0, top - 6 cm], across: [half_length - 12 cm, half_length - 6 cm] }
    material: iron
    mirror: across
  worktop: { box: { along: [0, depth], up: [top - 6 cm, top], across: [-half_length, half_length] }, material: timber }
  board: { box: { along: [0, 3 cm], up: [top, top + 1.3 m], across: [-half_length, half_length] }, material: shutter }
  spanner:
    repeat: 8
    let: { length: 22 cm + index * 4 cm }
    extrude:
      along: [3 cm, 4 cm]
      outline:
        - [-1.5 cm, -length]
        - [1.5 cm, -length]
        - [1.5 cm, 0]
        - [5 cm, 3 cm]
        - [4 cm, 9 cm]
        - [0, 3 cm]
        - [-4 cm, 9 cm]
        - [-5 cm, 3 cm]
        - [-1.5 cm, 0]
    at: { up: top + 1 m, across: (index - 3.5) * 24 cm }
    material: panel_white
    collide: false
  chest:
    box: { along: [5 cm, 60 cm], up: [0, 110 cm], across: [half_length + 15 cm, half_length + 105 cm], bevel: 2 cm }
    material: panel_red
  drawer_pull:
    repeat: 5
    box: { along: [59 cm, 62 cm], up: [0, 3 cm], across: [half_length + 25 cm, half_length + 95 cm] }
    at: { up: 25 cm + index * 18 cm }
    material: rail
    collide: false
  drum:
    cylinder: { from: {}, to: { up: 88 cm }, radius: 29 cm, bevel: 2 cm, segments: 14 }
    at: { along: 40 cm, across: -half_length - 50 cm }
    material: panel_yellow
