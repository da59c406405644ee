# The door is hinged at its middle, so its front half swings into the scuttle.
kind: vehicle
groups:
  door: { pivot: { across: 45 cm }, hinge: { axis: up, range: [0 deg, -60 deg] } }
wheels:
  front: { hub: { along: 1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, lock: 35 deg, bump: 8 cm, tyre: rubber, mirror: across }
  rear: { hub: { along: -1.2 m, up: 30 cm, across: 80 cm }, radius: 30 cm, width: 20 cm, bump: 8 cm, tyre: rubber, mirror: across }
seats:
  driver: { role: driver, hips: { up: 40 cm }, door: door }
parts:
  floor: { box: { along: [-1.6 m, 1.6 m], up: [15 cm, 25 cm], across: [-45 cm, 45 cm] }, material: paint }
  scuttle: { box: { along: [20 cm, 60 cm], up: [25 cm, 80 cm], across: [-40 cm, 40 cm] }, material: paint }
  door: { box: { along: [-60 cm, 60 cm], up: [25 cm, 80 cm], across: [40 cm, 45 cm] }, material: paint, group: door }
