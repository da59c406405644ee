kind: vehicle
extends: sports_gear
let: { half: 60 cm }
parts:
  floor: { box: { along: [-1.4 m, 1.4 m], up: [20 cm, 30 cm], across: [-half, half], bevel: 1 cm }, material: paint }
wheels:
  front: { hub: { along: 1 m, up: 30 cm, across: 85 cm }, radius: 30 cm, width: 20 cm, bump: 8 cm, lock: 30 deg, tyre: iron, mirror: across }
  rear: { hub: { along: -1 m, up: 30 cm, across: 85 cm }, radius: 30 cm, width: 20 cm, bump: 8 cm, tyre: iron, mirror: across }
seats:
  driver: { role: driver, hips: { up: 45 cm }, recline: 20 deg, hands: { at: { along: 45 cm, up: 80 cm }, apart: 30 cm } }
