# A turbine with a saddle on it, held up by four glowing pads. It is drawn at the height at which it hovers.
kind: vehicle
extends: hover_gear
tags: [bike]

let:
  paint: paint
  pad_offset: 48 cm # from the centre line

  # Heights
  underside: 45 cm
  boards: underside + 7 cm
  jet: underside + 29 cm
  lamp: underside + 24 cm
  saddle: underside + 50 cm
  hips: saddle + 9 cm
  cowl: saddle + 14 cm
  grips: cowl + 9 cm

  # Stations
  nose: 148 cm
  front_pads: 78 cm
  bar: 30 cm
  rider: -36 cm
  rear_pads: -88 cm
  tail: -122 cm

table:
  up: [underside, jet, saddle, hips, grips]
  along: [nose, front_pads, bar, rider, rear_pads, tail]

sound: turbine
sounds: { horn: bike_horn, impact: impact }
brake_lights: [tail_lamp]
headlights: { sockets: [headlight], glow: [head_lamp] }
paint: $paint
fuel: { capacity: 10 l, range: 40 km }
damage: { from: 6 m/s, wrecked_by: 60 m/s }
storage: 2
lockable: true
portable: true
effects:
  sparks: { effect: sparks, when: scrape }

groups:
  handlebar: { pivot: { along: bar + 8 cm, up: cowl }, steer: { axis: { along: -0.3, up: 1 }, lock: 18 deg } }

seats:
  driver:
    role: driver
    hips: { along: rider, up: hips }
    recline: -7 deg
    hands: { at: { along: bar, up: grips }, apart: 58 cm, roll: 90 deg, pitch: -15 deg, group: handlebar }
    feet: { at: { along: rider + 12 cm, up: boards }, apart: 58 cm, yaw: 6 deg }
    entries: [{ along: rider + 20 cm, across: 95 cm }, { along: rider + 20 cm, across: -95 cm }]

sockets:
  headlight: { at: { along: nose + 4 cm, up: lamp } }

colliders:
  body: { around: [body, turbine] }
  pads:
    box:
      along: [rear_pads - 25 cm, front_pads + 25 cm]
      up: [underside, underside + 17 cm]
      across: [-pad_offset - 25 cm, pad_offset + 25 cm]

tools:
  bubble:
    sphere:
      centre: { along: bar + 14 cm, up: cowl - 12 cm }
      radius: { along: 52 cm, up: 36 cm, across: 19 cm }
      segments: 32
  bubble_inside: { copy: bubble, grow: -6 mm }
  screen_outline:
    extrude: { across: [-1 m, 1 m], outline: [[bar + 32 cm, saddle], [nose, saddle], [nose, 2 m], [bar - 4 cm, 2 m]] }

parts:
  body:
    loft:
      half: [[12 cm, 0, 5 cm], [26 cm, 24 cm, 3 cm], [11 cm, 56 cm, 12 cm]]
      bevel: 2 cm
      stations:
        nose: { along: nose, up: [lamp - 5 cm, lamp + 4 cm], across: [-10 cm, 10 cm] }
        prow: { along: front_pads + 22 cm, up: [underside + 8 cm, saddle], across: [-23 cm, 23 cm] }
        cowl: { along: bar + 14 cm, up: [underside + 2 cm, cowl], across: [-28 cm, 28 cm] }
        knees: { along: rider + 32 cm, up: [underside + 2 cm, cowl - 5 cm], across: [-18 cm, 18 cm] }
        seat: { along: rider, up: [underside + 2 cm, saddle - 4 cm], across: [-18 cm, 18 cm] }
        hump: { along: rider - 42 cm, up: [underside + 6 cm, saddle + 11 cm], across: [-22 cm, 22 cm] }
        tail: { along: tail + 6 cm, up: [saddle - 2 cm, saddle + 13 cm], across: [-9 cm, 9 cm] }
    material: $paint
  belly:
    out_of: body
    box: { along: [tail, nose - 10 cm], up: [underside, lamp - 4 cm], across: [-1 m, 1 m] }
    material: gloss_black
  light_strip:
    out_of: body
    box: { along: [bar - 10 cm, nose - 24 cm], up: [lamp + 6 cm, lamp + 8 cm], across: [-1 m, 1 m] }
    material: hover_glow
  stripe:
    out_of: body
    box: { along: [rider + 24 cm, nose - 8 cm], up: [lamp + 9 cm, grips], across: [-4 cm, 4 cm] }
    material: paint_white
  headlamp:
    out_of: body
    box: { along: [nose - 6 cm, nose + 1 cm], up: [lamp - 2.5 cm, lamp + 2.5 cm], across: [-1 m, 1 m] }
    material: head_lamp
  tail_lamp:
    out_of: body
    box: { along: [tail, tail + 10 cm], up: [saddle + 4 cm, saddle + 10 cm], across: [-1 m, 1 m] }
    material: tail_lamp
  saddle:
    loft:
      round: 5 cm
      bevel: 2 cm
      stations:
        nose: { along: rider + 22 cm, up: [saddle - 8 cm, saddle + 6 cm], across: [-8 cm, 8 cm] }
        seat: { along: rider, up: [saddle - 12 cm, saddle], across: [-14 cm, 14 cm] }
        back: { along: rider - 28 cm, up: [saddle - 6 cm, saddle + 11 cm], across: [-13 cm, 13 cm] }
    material: trim
  windscreen: { copy: bubble, within: screen_outline, cut: bubble_inside, material: glass }
  footboard:
    box: { along: [rider - 14 cm, rider + 36 cm], up: [boards - 3 cm, boards], across: [8 cm, 37 cm], bevel: 1.2 cm }
    material: dark_metal
    mirror: across

  turbine:
    lathe:
      centre: { up: jet }
      axis: along
      profile: # from the intake back to the nozzle, and in to the flame
        - [15 cm, rear_pads + 22 cm]
        - [19 cm, rear_pads - 8 cm, 12 cm]
        - [14 cm, tail - 6 cm]
        - [12 cm, tail - 6 cm]
        - [12 cm, tail + 2 cm]
    material: dark_metal
  flame:
    torus: { centre: { along: tail, up: jet }, axis: along, radius: 8.5 cm, tube: 3.5 cm }
    material: hover_glow
  tail_cone:
    cone: { from: { along: tail + 3 cm, up: jet }, to: { along: tail - 12 cm, up: jet }, radius: 7 cm, segments: 12 }
    material: iron
  fin:
    extrude:
      across: [-1 cm, 1 cm]
      bevel: 8 mm
      outline: [[rear_pads + 12 cm, 0], [tail + 4 cm, 36 cm, 3 cm], [tail - 12 cm, 38 cm, 3 cm], [tail + 10 cm, 0]]
    turn: { roll: -48 deg }
    at: { up: jet + 8 cm, across: 12 cm }
    material: $paint
    mirror: across

  pad:
    repeat: 2
    use: lift_pad
    with: { paint: $paint }
    at: { along: "lerp(front_pads, rear_pads, index)", up: underside, across: pad_offset }
    mirror: across
  outrigger:
    repeat: 2
    extrude:
      along: [-10 cm, 10 cm]
      bevel: 1 cm
      outline:
        - [8 cm, lamp + 3 cm]
        - [pad_offset - 23 cm, underside + 14 cm]
        - [pad_offset - 23 cm, underside + 7 cm]
        - [8 cm, underside + 12 cm]
    at: { along: "lerp(front_pads, rear_pads, index)" }
    material: dark_metal
    mirror: across

  handlebar:
    sweep:
      radius: 1.4 cm
      bend: 5 cm
      path:
        - { along: bar + 9 cm, up: cowl - 4 cm }
        - { along: bar + 6 cm, up: grips - 2 cm, across: 9 cm }
        - { along: bar, up: grips, across: 18 cm }
        - { along: bar, up: grips, across: 25 cm }
    material: dark_metal
    group: handlebar
    mirror: across
  controls: { use: bar_end, at: { along: bar, up: grips, across: 29 cm }, group: handlebar, mirror: across }
  display:
    box: { along: [-1 cm, 1 cm], up: [-2 cm, 9 cm], across: [-7 cm, 7 cm], bevel: 8 mm }
    turn: { pitch: -35 deg }
    at: { along: bar + 17 cm, up: cowl - 1 cm }
    material: display
