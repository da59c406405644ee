# A track sweeps this along the tarmac's edge: its top gives the shape, and its parts the stripes.
# `across` runs away from the road.
kind: prop
let:
  width: 1 m
  height: 3.5 cm
  stripe: 2 m
  hump: [[0, 0], [width, 0], [width * 0.55, height]]
parts:
  red:
    extrude: { along: [0, stripe], outline: $hump }
    material: kerb_red
  white:
    extrude: { along: [stripe, 2 * stripe], outline: $hump }
    material: kerb_white
