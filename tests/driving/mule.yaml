# A box on wheels, for testing running gear.
kind: vehicle
abstract: true
extends: builtin:sports_gear

let:
  half_wheelbase: 140 cm
  half_track: 80 cm
  radius: 33.5 cm
  bump: 8 cm
  height: 125 cm
  end: half_wheelbase + 80 cm

wheels:
  front: { hub: { along: half_wheelbase, up: radius, across: half_track }, radius: radius, width: 24 cm, lock: 33 deg, bump: bump, tyre: rubber, mirror: across }
  rear: { hub: { along: -half_wheelbase, up: radius, across: half_track }, radius: radius, width: 24 cm, bump: bump, tyre: rubber, mirror: across }

parts:
  body: { box: { along: [-end, end], up: [25 cm, height], across: [35 cm - half_track, half_track - 35 cm] }, material: paint }

colliders:
  body: { box: { along: [-end, end], up: [25 cm, height], across: [-half_track - 12 cm, half_track + 12 cm] } }

seats:
  driver: { role: driver, hips: { up: height + 10 cm } }
