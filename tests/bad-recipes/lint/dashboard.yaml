# The dashboard runs 30 cm through the windscreen.
kind: vehicle
wheels:
  front: { hub: { along: 1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, lock: 35 deg, bump: 8 cm, tyre: rubber, mirror: across }
  rear: { hub: { along: -1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, bump: 8 cm, tyre: rubber, mirror: across }
seats:
  driver: { role: driver, hips: { up: 40 cm } }
parts:
  floor: { box: { along: [-1.6 m, 1.6 m], up: [15 cm, 25 cm], across: [-45 cm, 45 cm] }, material: paint }
  dashboard: { box: { along: [50 cm, 1.1 m], up: [25 cm, 80 cm], across: [-40 cm, 40 cm] }, material: trim }
  windscreen: { box: { along: [78 cm, 80 cm], up: [80 cm, 1.2 m], across: [-40 cm, 40 cm] }, material: glass }
