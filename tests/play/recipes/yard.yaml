# The low garage alone, with the two vehicles that the demo does not have.
kind: level
extends: builtin:outdoors
ground: { size: 80 m, material: concrete }
player: { at: { along: 0, across: 0 } }
vehicles:
  strict_car: { use: strict_car, at: { along: 8 m } }
  roundabout: { use: roundabout, at: { across: 12 m } }
props:
  garage: { use: "builtin:low_garage", at: { along: 14 m }, heading: 180 deg }
