# A round pad of tarmac inside a ring of kerb colours, for showing something off.
kind: prop
let:
  radius: 4.2 m
  band: 45 cm
  blocks: 16 # of each colour
  half_block: radius * tan(90 deg / blocks)
  inner_half_block: (radius - band) * tan(90 deg / blocks)
  block:
    up: [-2 cm, 8 mm]
    outline:
      - [radius, -half_block]
      - [radius, half_block]
      - [radius - band, inner_half_block]
      - [radius - band, -inner_half_block]

parts:
  pad:
    cylinder: { from: { up: -3 cm }, to: { up: 4 mm }, radius: radius - band / 2, segments: 32 }
    material: tarmac
    collide: false
  red:
    extrude: $block
    ring: { count: blocks, axis: up }
    material: kerb_red
    collide: false
  white:
    extrude: $block
    turn: { yaw: 180 deg / blocks, about: {} }
    ring: { count: blocks, axis: up }
    material: kerb_white
    collide: false
