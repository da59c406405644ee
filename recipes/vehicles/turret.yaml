# A twin gun on a pedestal. The seat is in the group `head`, so the gunner turns with it.
kind: vehicle
extends: turret_gear
tags: [turret]

let:
  paint: olive_drab
  deck: 42 cm # the top of the turntable
  hips: deck + 47 cm
  trunnion: hips + 34 cm # what the gun tilts about
  seat: -78 cm
  grips: seat + 46 cm
  muzzle: 175 cm

sound: turret_motor

table:
  up: [deck, hips, trunnion]
  along: [muzzle, grips, seat]

groups:
  head: { spin: { axis: up } }
  gun: { parent: head, pivot: { along: 10 cm, up: trunnion }, hinge: { axis: across, range: [10 deg, -35 deg] } }

seats:
  gunner:
    role: driver
    group: head
    hips: { along: seat, up: hips }
    recline: 8 deg
    hands: { at: { along: grips, up: hips + 30 cm }, apart: 32 cm }
    feet: { at: { along: seat + 60 cm, up: deck + 2 cm }, apart: 32 cm }
    entries: [{ along: seat, across: 130 cm }, { along: seat, across: -130 cm }]

colliders:
  plinth: { cylinder: { from: { up: 0 }, to: { up: deck }, radius: 72 cm } }
  mount: { around: [cheek, shield] }

parts:
  plinth:
    lathe: { profile: [[80 cm, 0], [80 cm, 10 cm, 2 cm], [58 cm, 26 cm, 2 cm], [58 cm, 30 cm]], segments: 32 }
    material: concrete
  bearing: { cylinder: { from: { up: 29 cm }, to: { up: deck - 5 cm }, radius: 46 cm, segments: 32 }, material: iron }
  bolt:
    cylinder: { from: { along: 52 cm, up: 29 cm }, to: { along: 52 cm, up: 33 cm }, radius: 2.5 cm, segments: 6 }
    ring: { count: 12 }
    material: dark_metal

  turntable:
    cylinder: { from: { up: deck - 6 cm }, to: { up: deck }, radius: 62 cm, bevel: 1.5 cm, segments: 36 }
    material: $paint
    group: head
  warning_stripe:
    out_of: turntable
    box: { along: [54 cm, 70 cm], up: [0, hips], across: [-8 cm, 8 cm] }
    ring: { count: 12 }
    material: panel_yellow
  footplate:
    box: { along: [seat + 40 cm, seat + 74 cm], up: [deck - 1 cm, deck + 2 cm], across: [-25 cm, 25 cm], bevel: 8 mm }
    material: dark_metal
    group: head
  cheek:
    extrude:
      across: [27 cm, 32 cm]
      bevel: 1 cm
      outline:
        - [-16 cm, deck - 1 cm]
        - [46 cm, deck - 1 cm]
        - [26 cm, trunnion + 15 cm, 15 cm]
        - [-6 cm, trunnion + 15 cm, 15 cm]
      holes:
        lightening:
          - [0, deck + 16 cm, 6 cm]
          - [29 cm, deck + 16 cm, 6 cm]
          - [21 cm, trunnion - 22 cm, 6 cm]
          - [3 cm, trunnion - 22 cm, 6 cm]
    material: $paint
    group: head
    mirror: across
  axle:
    cylinder:
      from: { along: 10 cm, up: trunnion, across: -35 cm }
      to: { along: 10 cm, up: trunnion, across: 35 cm }
      radius: 7 cm
      bevel: 1 cm
    material: iron
    group: head
  seat_arm:
    sweep:
      radius: 4 cm
      bend: 14 cm
      path:
        - { along: -42 cm, up: deck - 2 cm }
        - { along: seat + 4 cm, up: deck + 10 cm }
        - { along: seat + 4 cm, up: hips - 20 cm }
    material: iron
    group: head
  seat:
    use: bucket_seat
    with: { drop: 22 cm, side: 24 cm, cover: tack, recline: { pitch: 8 deg } }
    at: { along: seat, up: hips }
    group: head
  yoke:
    sweep:
      radius: 1.6 cm
      bend: 5 cm
      path:
        - { along: 0, up: hips + 4 cm, across: 29 cm }
        - { along: grips, up: hips + 16 cm, across: 16 cm }
        - { along: grips, up: hips + 26 cm, across: 16 cm }
    material: iron
    group: head
    mirror: across
  grip:
    capsule: { from: { up: -5 cm }, to: { up: 5 cm }, radius: 2 cm, segments: 10 }
    at: { along: grips, up: hips + 30 cm, across: 16 cm }
    material: panel_red
    group: head
    mirror: across

  breech:
    box:
      along: [-16 cm, 52 cm]
      up: [trunnion - 13 cm, trunnion + 13 cm]
      across: [-24 cm, 24 cm]
      top: { along: [-10 cm, 44 cm], across: [-20 cm, 20 cm] }
      bevel: 3 cm
    material: $paint
    group: gun
  barrel:
    lathe:
      centre: { up: trunnion, across: 11 cm }
      axis: along
      segments: 16
      profile: # from the breech out to the muzzle, and back down the bore
        - [7 cm, 46 cm]
        - [7 cm, 92 cm]
        - [3.6 cm, 96 cm]
        - [3.2 cm, muzzle - 18 cm]
        - [5.2 cm, muzzle - 16 cm]
        - [5.2 cm, muzzle]
        - [2.4 cm, muzzle]
        - [2.4 cm, muzzle - 20 cm]
    material: iron
    group: gun
    mirror: across
  cooling_fin:
    repeat: 4
    cylinder: { from: { along: 0 }, to: { along: 2 cm }, radius: 8.5 cm, segments: 16 }
    at: { along: 66 cm + index * 7 cm, up: trunnion, across: 11 cm }
    material: dark_metal
    group: gun
    mirror: across
  shield:
    extrude:
      along: [0, 2.5 cm]
      bevel: 6 mm
      outline:
        - [0, -34 cm]
        - [44 cm, -26 cm, 4 cm]
        - [44 cm, 24 cm, 4 cm]
        - [30 cm, 40 cm, 4 cm]
        - [2 cm, 40 cm]
        - [0, 22 cm]
    turn: { pitch: 12 deg, yaw: 14 deg }
    at: { along: 56 cm, up: trunnion, across: 16 cm }
    material: $paint
    group: gun
    mirror: across
  sight_post:
    cylinder:
      from: { along: 30 cm, up: trunnion + 12 cm }
      to: { along: 30 cm, up: trunnion + 28 cm }
      radius: 8 mm
      segments: 8
    material: iron
    group: gun
  sight:
    torus: { centre: { along: 30 cm, up: trunnion + 35 cm }, axis: along, radius: 7 cm, tube: 5 mm }
    material: iron
    group: gun
