extends: builtin:outdoors
ground: { size: 200 m, material: grass }
player: { at: { along: -2 m } }
items: { fuel_can: { fuel: 2 l, carried: 2 } }
props:
  crate: { use: crate, at: { along: 12 m, across: -8 m } }
  sign: { use: builtin:sign, with: { title: WELCOME }, at: { along: 12 m, across: -12 m }, heading: 180 deg }
vehicles:
  bike: { use: bike, heading: 90 deg }
  car: { use: car, at: { along: 30 m } }
  gyro: { use: gyro, at: { along: -30 m } }
