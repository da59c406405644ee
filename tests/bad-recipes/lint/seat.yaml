# The roof is 70 cm above the hips.
kind: vehicle
wheels:
  front: { hub: { along: 1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, lock: 35 deg, bump: 8 cm, tyre: rubber, mirror: across }
  rear: { hub: { along: -1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, bump: 8 cm, tyre: rubber, mirror: across }
seats:
  driver: { role: driver, hips: { up: 40 cm }, recline: 0 deg }
parts:
  floor: { box: { along: [-1.6 m, 1.6 m], up: [15 cm, 25 cm], across: [-45 cm, 45 cm] }, material: paint }
  back_wall: { box: { along: [-60 cm, -55 cm], up: [25 cm, 1.1 m], across: [-45 cm, 45 cm] }, material: paint }
  roof: { box: { along: [-60 cm, 40 cm], up: [1.1 m, 1.15 m], across: [-45 cm, 45 cm] }, material: paint }
