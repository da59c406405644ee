# A track cuts this half way along, and sweeps the cut beside the road. `across` runs away from the road.
# Each corner of the outline is drawn all round the lap, so there are few.
kind: prop
let:
  bottom: 40 cm
  top: 82 cm
  depth: 9 cm
  fold: (top - bottom) / 4
parts:
  beam:
    extrude:
      along: [0, 4 m]
      outline: [[depth, bottom], [depth, top], [0, top - fold], [depth - 2 cm, top - 2 * fold], [0, bottom + fold]]
    material: rail
    allow: [floating]
