# The skirt reaches 3 cm into the road.
kind: vehicle
wheels:
  front: { hub: { along: 1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, lock: 35 deg, bump: 8 cm, tyre: rubber, mirror: across }
  rear: { hub: { along: -1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, bump: 8 cm, tyre: rubber, mirror: across }
seats:
  driver: { role: driver, hips: { up: 40 cm } }
parts:
  floor: { box: { along: [-1.6 m, 1.6 m], up: [15 cm, 25 cm], across: [-45 cm, 45 cm] }, material: paint }
  skirt: { box: { along: [1.5 m, 1.7 m], up: [-3 cm, 20 cm], across: [-40 cm, 40 cm] }, material: paint }
