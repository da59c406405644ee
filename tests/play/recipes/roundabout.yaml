# A fairground ride. The platform goes round by itself, the arm rocks, and the seat rides on both.
kind: vehicle

groups:
  platform: { spin: { axis: up } }
  arm: { parent: platform, pivot: { up: 70 cm }, hinge: { axis: along, range: [-5 deg, 14 deg] } }

motion:
  turret:
    axes:
      platform: { control: always, speed: 30 deg/s, spin_up: 2 s }
      arm: { control: always, speed: 15 deg/s, spin_up: 0.5 s }

seats:
  chair:
    group: arm
    hips: { across: 160 cm, up: 85 cm }
    recline: 5 deg
    entries: [{ across: 235 cm }]
    exits: [{ across: 235 cm }]

parts:
  base: { cylinder: { from: { up: 0 }, to: { up: 30 cm }, radius: 60 cm }, material: concrete }
  post: { cylinder: { from: { up: 30 cm }, to: { up: 90 cm }, radius: 16 cm }, material: iron, group: platform }
  beam: { box: { along: [-6 cm, 6 cm], up: [60 cm, 72 cm], across: [-50 cm, 175 cm] }, material: paint, group: arm }
  cushion: { box: { along: [-20 cm, 25 cm], up: [70 cm, 76 cm], across: [135 cm, 185 cm] }, material: rubber, group: arm }
