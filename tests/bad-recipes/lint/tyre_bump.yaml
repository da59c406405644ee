# The mudguard leaves the tyre 5 cm of the 8 cm that it may rise.
kind: vehicle
wheels:
  front: { hub: { along: 1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, lock: 35 deg, bump: 8 cm, tyre: rubber, mirror: across }
  rear: { hub: { along: -1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, bump: 8 cm, tyre: rubber, mirror: across }
seats:
  driver: { role: driver, hips: { up: 40 cm } }
parts:
  floor: { box: { along: [-1.6 m, 1.6 m], up: [15 cm, 25 cm], across: [-45 cm, 45 cm] }, material: paint }
  bulkhead: { box: { along: [-1.5 m, -90 cm], up: [25 cm, 66 cm], across: [-45 cm, 45 cm] }, material: paint }
  mudguard: { box: { along: [-1.5 m, -90 cm], up: [65 cm, 68 cm], across: [-1 m, 1 m] }, material: paint }
