# A bay horse with a saddle for two. Each limb is a loft through a few rounded sections, in a group of its own, and
# `horse_gear` turns those groups. The seats are on `body`, so the riders bob with it.
kind: vehicle
extends: horse_gear
tags: [horse]

let:
  coat: coat
  oval: 1 m # a rounding larger than any section, which makes it an ellipse

  # Heights
  fetlock: 16 cm
  knee: 50 cm
  hock: 57 cm
  belly: 88 cm
  back: 151 cm
  poll: 200 cm
  saddle: back + 6 cm
  hips: saddle + 10 cm
  stirrup: hips - 68 cm

  # Stations
  chest: 80 cm
  foreleg: 55 cm
  rider: 14 cm
  pillion: -27 cm
  hind_leg: -74 cm
  buttock: -88 cm

  leg_offset: 16 cm
  # The head is drawn level with its poll at the origin, then hung from the top of the neck.
  head_at: { along: 108 cm, up: poll }
  head_turn: { pitch: -48 deg }

sounds: { step: hoofbeats }

table:
  up: [fetlock, knee, belly, stirrup, back, hips, poll]
  along: [chest, foreleg, rider, pillion, hind_leg, buttock]

groups:
  body: { pivot: { up: (belly + back) / 2 } }
  neck: { parent: body, pivot: { along: foreleg, up: back - 10 cm } }
  tail: { parent: body, pivot: { along: buttock + 8 cm, up: back - 6 cm } }
  front_leg: { parent: body, pivot: { along: foreleg, up: belly + 20 cm, across: leg_offset }, mirror: across }
  front_shin: { parent: front_leg, pivot: { along: foreleg, up: knee, across: leg_offset }, mirror: across }
  hind_leg: { parent: body, pivot: { along: hind_leg + 14 cm, up: belly + 32 cm, across: leg_offset }, mirror: across }
  hind_shin: { parent: hind_leg, pivot: { along: hind_leg - 2 cm, up: hock, across: leg_offset }, mirror: across }

seats:
  rider:
    role: driver
    group: body
    hips: { along: rider, up: hips }
    recline: 0 deg
    hands: { at: { along: rider + 36 cm, up: hips + 17 cm }, apart: 18 cm, group: neck }
    feet: { at: { along: rider + 20 cm, up: stirrup }, apart: 66 cm }
  pillion:
    group: body
    hips: { along: pillion, up: hips + 2 cm }
    recline: 0 deg
    feet: { at: { along: pillion + 20 cm, up: stirrup + 2 cm }, apart: 66 cm }

colliders:
  barrel: { around: [barrel] }
  neck: { around: [neck, head] }

parts:
  barrel:
    loft:
      round: oval
      bevel: 5 cm
      stations:
        breast: { along: chest, up: [belly + 20 cm, back - 18 cm], across: [-11 cm, 11 cm] }
        shoulder: { along: chest - 12 cm, up: [belly + 8 cm, back - 4 cm], across: [-21 cm, 21 cm] }
        withers: { along: rider + 28 cm, up: [belly + 1 cm, back + 7 cm], across: [-24 cm, 24 cm] }
        girth: { along: rider - 8 cm, up: [belly, back], across: [-26 cm, 26 cm] }
        loin: { along: pillion - 6 cm, up: [belly + 9 cm, back + 2 cm], across: [-25 cm, 25 cm] }
        croup: { along: hind_leg + 16 cm, up: [belly + 16 cm, back + 6 cm], across: [-26 cm, 26 cm] }
        rump: { along: buttock + 9 cm, up: [belly + 20 cm, back - 1 cm], across: [-21 cm, 21 cm] }
        dock: { along: buttock, up: [belly + 32 cm, back - 12 cm], across: [-10 cm, 10 cm] }
    material: $coat
    group: body

  neck:
    loft:
      round: oval
      bevel: 3 cm
      stations:
        root: { up: belly + 22 cm, along: [foreleg - 5 cm, chest - 4 cm], across: [-11 cm, 11 cm] }
        shoulder: { up: back - 16 cm, along: [foreleg - 22 cm, chest + 7 cm], across: [-17 cm, 17 cm] }
        base: { up: back + 4 cm, along: [foreleg - 18 cm, chest + 15 cm], across: [-13.5 cm, 13.5 cm] }
        middle: { up: poll - 24 cm, along: [63 cm, 105 cm], across: [-10 cm, 10 cm] }
        throat: { up: poll - 10 cm, along: [80 cm, 114 cm], across: [-8.5 cm, 8.5 cm] }
        poll: { up: poll + 1 cm, along: [99 cm, 113 cm], across: [-5 cm, 5 cm] }
    material: $coat
    group: neck
  mane:
    extrude:
      across: [-2.5 cm, 2.5 cm]
      bevel: 2 cm
      outline:
        - [foreleg - 20 cm, back + 2 cm]
        - [foreleg - 13 cm, back + 16 cm, 6 cm]
        - [66 cm, poll - 12 cm, 14 cm]
        - [92 cm, poll + 6 cm, 14 cm]
        - [114 cm, poll + 7 cm, 6 cm]
        - [124 cm, poll - 6 cm]
        - [95 cm, poll - 14 cm]
    material: mane
    group: neck
  head:
    loft:
      half: [[5 cm, -20 cm, 6 cm], [10 cm, -6 cm, 8 cm], [8 cm, 0 cm, 6 cm]]
      bevel: 3 cm
      stations:
        poll: { along: -3 cm, up: [-11 cm, 1 cm], across: [-6 cm, 6 cm] }
        brow: { along: 8 cm, up: [-21 cm, 4 cm], across: [-10 cm, 10 cm] }
        cheek: { along: 21 cm, up: [-24 cm, 4 cm], across: [-10.5 cm, 10.5 cm] }
        nose: { along: 39 cm, up: [-14 cm, 2.5 cm], across: [-6.5 cm, 6.5 cm] }
        muzzle: { along: 52 cm, up: [-14 cm, 1 cm], across: [-7 cm, 7 cm] }
        lip: { along: 59 cm, up: [-11.5 cm, -2 cm], across: [-5 cm, 5 cm] }
    turn: $head_turn
    at: $head_at
    material: $coat
    group: neck
  # The bridle is the head's own shape, a little larger, where it passes through a slab.
  noseband: { copy: head, grow: 6 mm, within: noseband_slab, material: tack, group: neck }
  headpiece: { copy: head, grow: 6 mm, within: headpiece_slab, material: tack, group: neck }
  cheekpiece: { copy: head, grow: 4 mm, within: cheekpiece_slab, material: tack, group: neck }
  muzzle:
    out_of: head
    sphere: { centre: { along: 60 cm, up: -8 cm }, radius: 13 cm }
    turn: $head_turn
    at: $head_at
    material: hoof
  blaze:
    out_of: head
    extrude:
      up: [-1 cm, 10 cm]
      round: 2 cm
      outline: [[11 cm, 0], [17 cm, 4 cm], [46 cm, 1.5 cm], [46 cm, -1.5 cm], [17 cm, -4 cm]]
    turn: $head_turn
    at: $head_at
    material: blaze
  eye:
    sphere: { centre: { along: 18 cm, up: -3 cm, across: 8.8 cm }, radius: 2.1 cm, segments: 10 }
    turn: $head_turn
    at: $head_at
    material: gloss_black
    group: neck
    mirror: across
  nostril:
    sphere: { centre: { along: 55.5 cm, up: -3.2 cm, across: 3.8 cm }, radius: 1.8 cm, segments: 8 }
    turn: $head_turn
    at: $head_at
    material: mane
    group: neck
    mirror: across
  ear:
    lathe: { profile: [[2 cm, -3 cm], [3.6 cm, 6 cm, 5 cm], [0, 15 cm]], segments: 8 }
    turn: { pitch: -15 deg, roll: -14 deg }
    at: { along: 110 cm, up: poll, across: 5 cm }
    material: $coat
    group: neck
    mirror: across
  rein:
    sweep:
      radius: 8 mm
      segments: 6
      bend: 20 cm
      path:
        - { along: 130 cm, up: poll - 38 cm, across: 7 cm }
        - { along: 92 cm, up: poll - 34 cm, across: 15 cm }
        - { along: rider + 36 cm, up: hips + 17 cm, across: 9 cm }
        - { along: rider + 30 cm, up: hips + 10 cm, across: 0 cm }
    material: tack
    group: neck
    mirror: across

  tail:
    loft:
      round: oval
      bevel: 2 cm
      stations:
        dock: { up: back - 1 cm, along: [buttock - 2 cm, buttock + 12 cm], across: [-3 cm, 3 cm] }
        arch: { up: back - 12 cm, along: [buttock - 15 cm, buttock - 1 cm], across: [-5 cm, 5 cm] }
        full: { up: belly + 12 cm, along: [buttock - 27 cm, buttock - 8 cm], across: [-7.5 cm, 7.5 cm] }
        tip: { up: hock, along: [buttock - 20 cm, buttock - 15 cm], across: [-2 cm, 2 cm] }
    material: mane
    group: tail

  forearm:
    loft:
      round: oval
      bevel: 3 cm
      stations:
        blade: { up: back - 10 cm, along: [-12 cm, 2 cm], across: [-8 cm, -1 cm] }
        shoulder: { up: belly + 28 cm, along: [-16 cm, 19 cm], across: [-9 cm, 9 cm] }
        elbow: { up: belly + 6 cm, along: [-13 cm, 11 cm], across: [-7.5 cm, 8 cm] }
        forearm: { up: belly - 12 cm, along: [-7 cm, 8 cm], across: [-5.5 cm, 5.5 cm] }
        wrist: { up: knee + 8 cm, along: [-4 cm, 5 cm], across: [-4 cm, 4 cm] }
        knee: { up: knee - 2 cm, along: [-4 cm, 4.5 cm], across: [-4 cm, 4 cm] }
    at: { along: foreleg, across: leg_offset }
    material: $coat
    group: front_leg
    mirror: across
  front_cannon:
    use: horse_shin
    with: { joint: knee, fetlock: fetlock }
    at: { along: foreleg, across: leg_offset }
    group: front_shin
    mirror: across
  thigh:
    loft:
      round: oval
      bevel: 3 cm
      stations:
        hip: { up: back - 3 cm, along: [4 cm, 26 cm], across: [-12 cm, -1 cm] }
        haunch: { up: belly + 36 cm, along: [-13 cm, 38 cm], across: [-14 cm, 12 cm] }
        stifle: { up: belly + 10 cm, along: [-5 cm, 36 cm], across: [-10 cm, 10.5 cm] }
        gaskin: { up: belly - 10 cm, along: [-3 cm, 18 cm], across: [-6 cm, 6.5 cm] }
        point: { up: hock + 6 cm, along: [-9 cm, 6 cm], across: [-4 cm, 4 cm] }
        hock: { up: hock - 3 cm, along: [-7 cm, 3 cm], across: [-4 cm, 4 cm] }
    at: { along: hind_leg, across: leg_offset }
    material: $coat
    group: hind_leg
    mirror: across
  hind_cannon:
    use: horse_shin
    with: { joint: hock, fetlock: fetlock, sock: blaze }
    at: { along: hind_leg - 2 cm, across: leg_offset }
    group: hind_shin
    mirror: across

  blanket: { copy: barrel, grow: 1.2 cm, within: blanket_outline, material: panel_navy, group: body }
  flap: { copy: barrel, grow: 2.4 cm, within: flap_outline, material: saddle, group: body }
  girth: { copy: barrel, grow: 6 mm, within: girth_slab, material: tack, group: body }
  saddle:
    loft:
      round: oval
      bevel: 2 cm
      stations:
        pommel: { along: rider + 24 cm, up: [back + 2 cm, saddle + 10 cm], across: [-7 cm, 7 cm] }
        seat: { along: rider + 4 cm, up: [back - 9 cm, saddle], across: [-15 cm, 15 cm] }
        cantle: { along: rider - 19 cm, up: [back - 9 cm, saddle + 7 cm], across: [-18 cm, 18 cm] }
        pad: { along: pillion + 2 cm, up: [back - 7 cm, saddle + 2 cm], across: [-17 cm, 17 cm] }
        end: { along: pillion - 20 cm, up: [back, saddle + 10 cm], across: [-15 cm, 15 cm] }
    material: saddle
    group: body
  stirrup:
    use: stirrup
    with: { drop: saddle - stirrup }
    at: { along: rider + 20 cm, up: stirrup, across: 33 cm }
    group: body
    mirror: across
  pillion_stirrup:
    use: stirrup
    with: { drop: saddle - stirrup }
    at: { along: pillion + 20 cm, up: stirrup + 2 cm, across: 33 cm }
    group: body
    mirror: across

tools:
  noseband_slab:
    box: { along: [40 cm, 43 cm], up: [-30 cm, 10 cm], across: [-20 cm, 20 cm] }
    turn: $head_turn
    at: $head_at
  headpiece_slab:
    box: { along: [7 cm, 9.5 cm], up: [-30 cm, 10 cm], across: [-20 cm, 20 cm] }
    turn: $head_turn
    at: $head_at
  cheekpiece_slab:
    box: { along: [8 cm, 42 cm], up: [-9 cm, -7 cm], across: [-20 cm, 20 cm] }
    turn: $head_turn
    at: $head_at
  girth_slab: { box: { along: [rider + 8 cm, rider + 16 cm], up: [0, back - 10 cm], across: [-40 cm, 40 cm] } }
  blanket_outline:
    box: { along: [pillion - 25 cm, rider + 29 cm], up: [belly + 26 cm, poll], across: [-50 cm, 50 cm], bevel: 8 cm }
  flap_outline:
    box: { along: [rider - 12 cm, rider + 25 cm], up: [belly + 29 cm, poll], across: [-50 cm, 50 cm], bevel: 14 cm }
