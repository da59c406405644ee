# A car whose numbers were chosen one at a time, with no table. Its floor pan is level with the road and its rear
# bumper drags along it. Its tail lights stand on posts behind a spoiler that touches nothing. Its beltline is its
# arch line, which leaves the tyres 1 cm to rise, the driver no room, and the dashboard nowhere but the engine bay.
kind: vehicle
ground: -17 cm

wheels:
  front:
    { hub: { along: 150 cm, up: 22 cm, across: 80 cm }, radius: 39 cm, width: 26 cm, lock: 30 deg, bump: 8 cm, tyre: rubber, mirror: across }
  rear: { hub: { along: -140 cm, up: 22 cm, across: 80 cm }, radius: 39 cm, width: 26 cm, bump: 8 cm, tyre: rubber, mirror: across }

seats:
  driver: { role: driver, hips: { along: -10 cm, up: 38 cm, across: 20 cm }, recline: 0 deg }

parts:
  floor_pan: { box: { along: [-230 cm, 214 cm], up: [-17 cm, 10 cm], across: [-44 cm, 44 cm] }, material: paint }
  bonnet: { box: { along: [76 cm, 214 cm], up: [10 cm, 62 cm], across: [-44 cm, 44 cm] }, material: paint }
  rear_deck: { box: { along: [-230 cm, -100 cm], up: [10 cm, 62 cm], across: [-44 cm, 44 cm] }, material: paint }
  fender: { box: { along: [-200 cm, 210 cm], up: [62 cm, 66 cm], across: [44 cm, 95 cm] }, material: paint, mirror: across }
  windscreen: { box: { along: [74 cm, 76 cm], up: [62 cm, 100 cm], across: [-44 cm, 44 cm] }, material: glass }
  roof: { box: { along: [-100 cm, 76 cm], up: [100 cm, 104 cm], across: [-44 cm, 44 cm] }, material: paint }
  dashboard: { box: { along: [80 cm, 110 cm], up: [50 cm, 70 cm], across: [-42 cm, 42 cm] }, material: trim }
  rear_bumper: { box: { along: [-246 cm, -230 cm], up: [-19 cm, 5 cm], across: [-90 cm, 90 cm] }, material: trim }
  spoiler: { box: { along: [-235 cm, -210 cm], up: [80 cm, 83 cm], across: [-70 cm, 70 cm] }, material: paint }
  lamp_post: { box: { along: [-252 cm, -248 cm], up: [50 cm, 70 cm], across: [38 cm, 42 cm] }, material: trim, mirror: across }
  tail_light: { box: { along: [-254 cm, -246 cm], up: [70 cm, 78 cm], across: [30 cm, 50 cm] }, material: tail_lamp, mirror: across }
