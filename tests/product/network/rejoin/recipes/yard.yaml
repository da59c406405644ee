kind: level
extends: builtin:outdoors
ground: { size: 400 m, material: grass }
vehicles:
  car: { use: builtin:car, at: { along: 6 m }, heading: 90 deg }
  bike: { use: builtin:motorbike, at: { along: 30 m } }
items:
  fuel_can: { fuel: 10 l, carried: 2 }
