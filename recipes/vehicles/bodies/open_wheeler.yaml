# A single-seater, with its engine behind the driver. Give it `length`, `width`, `wheelbase`, `tyres`, `mass` and
# `power`. With `wings: false` and narrow tyres it is a car of the 1960s.
kind: vehicle
extends: [brochure_gear, race_liveries]

let:
  length: 4.9 m
  width: clamp(1.05 m + 0.17 * length, 1.6 m, 2 m)
  wheelbase: 0.62 * length
  tyres: 305/660R13
  front_tyres: $tyres
  mass: 650 kg
  power: 300 kW
  redline: { match: energy, petrol: 10000 rpm, diesel: 5500 rpm, electric: 18000 rpm }
  drive: rear
  transmission: automatic
  paint: paint_blue
  wings: true
  halo: wings
  side_pods: wings
  rims: turbine
  tread: slick
  engine_note: { match: energy, petrol: flat_plane_v8, diesel: turbo_diesel, electric: electric_motor }

  height: 95 cm
  grip: if(wings, 1.55, 1.25)
  ride: 3.2 Hz
  bump: 4 cm
  drag: if(wings, 0.75, 0.45)
  downforce: wings * 2.2 m2
  front_weight: 44%
  weight_height: 30 cm

  radius: tyre_radius(tyres)
  front_radius: tyre_radius(front_tyres)
  rear_width: tyre_width(tyres)
  front_width: tyre_width(front_tyres)
  rear_track: width / 2 - rear_width / 2
  front_track: width / 2 - front_width / 2
  front_axle: wheelbase / 2
  rear_axle: -wheelbase / 2
  tail: rear_axle - clamp(0.38 * (length - wheelbase), radius + 8 cm, length - wheelbase - front_radius - 38 cm)
  nose: tail + length
  floor: 7 cm
  hips: floor + 17 cm
  seat: min(front_axle - 100 cm, 0.08 * wheelbase)
  pedals: seat + 92 cm
  cockpit_side: 64 cm
  tub_side: 35 cm
  pod_side: min(0.37 * width, 70 cm)
  helm: { along: seat + 34 cm, up: hips + 33 cm }

  # For `race_liveries`
  door_middle: { along: "seat - if(side_pods, 15 cm, -10 cm)", up: "if(side_pods, 31 cm, 36 cm)" }
  number_height: 27 cm
  bonnet_middle: { along: "max(front_axle - 10 cm, seat + 92 cm)" }
  stripe_width: 8 cm

limits:
  length: { range: [3.4 m, 5.9 m] }
  width: { range: [1.5 m, 2.2 m] }
  radius: { range: [24 cm, 38 cm] }
  front_radius: { range: [23 cm, 38 cm] }
  rear_width: { range: [12 cm, 0.24 * width] }
  front_width: { range: [12 cm, 0.21 * width] }
  wheelbase:
    { range: [2.15 m, length - radius - front_radius - 46 cm], why: the nose and the tail must reach past the tyres }
  mass: { range: [350 kg, 1200 kg] }
  power: { range: [40 kW, 1200 kW] }

tags: racing
ground: 0
table:
  up: [floor, hips, cockpit_side, height]
  along: [nose, front_axle, pedals, seat, rear_axle, tail]
sound: $engine_note
sounds: { impact: impact }
brake_lights: [tail_lamp]
paint: $paint
effects:
  flame: { if: energy is petrol, effect: exhaust_flame, when: overrun, socket: exhaust }
  sparks: { effect: sparks, when: scrape }
sockets:
  exhaust: { at: { along: rear_axle - 30 cm, up: 50 cm }, turn: { yaw: 180 deg } }

motion:
  wheeled:
    brakes: { pedal: "if(wings, 3 g, 1.7 g)" }
    engine: { flywheel: 0.05 }
    gearbox: { shift_time: 60 ms }
    aero: { downforce_ahead: -0.05 * wheelbase }

wheels:
  front:
    hub: { along: front_axle, up: front_radius, across: front_track }
    radius: front_radius
    width: front_width
    lock: 24 deg
    bump: bump
    tyre: rubber
    tread: $tread
    rim: { style: $rims, material: dark_metal, inside: trim, radius: rim_radius(front_tyres) }
    mirror: across
  rear:
    hub: { along: rear_axle, up: radius, across: rear_track }
    radius: radius
    width: rear_width
    bump: bump
    tyre: rubber
    tread: $tread
    rim: { style: $rims, material: dark_metal, inside: trim, radius: rim_radius(tyres) }
    mirror: across

groups:
  steering_wheel: { pivot: $helm, steer: { axis: { along: -1, up: 0.27 }, lock: 80 deg } }
  seat: { pivot: { along: seat, up: hips } }

tools:
  cockpit:
    material: trim
    extrude:
      up: [floor + 3 cm, height + 20 cm]
      outline:
        [[seat + 52 cm, 19 cm, 14 cm], [seat + 5 cm, 27 cm, 20 cm], [seat - 56 cm, 25 cm, 12 cm],
          [seat - 56 cm, -25 cm, 12 cm], [seat + 5 cm, -27 cm, 20 cm], [seat + 52 cm, -19 cm, 14 cm]]
  footwell:
    material: trim
    box: { along: [seat + 20 cm, pedals + 16 cm], up: [floor + 7 cm, 47 cm], across: [-16 cm, 16 cm] }

parts:
  tub:
    loft:
      half: [[22 cm, 0, 8 cm], [30 cm, 22 cm, 18 cm], [27 cm, 47 cm, 14 cm], [10 cm, 56 cm, 12 cm]]
      bevel: 3 cm
      stations:
        tip:
          { along: nose - wings * 8 cm, up: ["if(wings, 17 cm, 22 cm)", "if(wings, 26 cm, 40 cm)"],
            across: [wings * 7 cm - 16 cm, 16 cm - wings * 7 cm] }
        bulkhead: { along: front_axle + 12 cm, up: [floor + 4 cm, 55 cm], across: [-22 cm, 22 cm] }
        scuttle: { along: seat + 56 cm, up: [floor, cockpit_side + 3 cm], across: [-29 cm, 29 cm] }
        shoulders: { along: seat - 20 cm, up: [floor, cockpit_side + 3 cm], across: [-tub_side, tub_side] }
        tank: { along: seat - 75 cm, up: [floor, cockpit_side + 4 cm], across: [2 cm - tub_side, tub_side - 2 cm] }
        gearbox: { along: rear_axle - 10 cm, up: [floor + 5 cm, 48 cm], across: [-17 cm, 17 cm] }
        crash_box: { along: tail + 2 cm, up: [25 cm, 39 cm], across: [-7 cm, 7 cm] }
    cut: [cockpit, footwell]
    material: $paint
  nose_inlet:
    if: 1 - wings
    out_of: tub
    extrude:
      { along: [nose - 5 cm, nose + 1 cm], round: 6 cm,
        outline: [[11 cm, 26 cm], [11 cm, 36 cm], [-11 cm, 36 cm], [-11 cm, 26 cm]] }
    material: trim
  rain_light:
    box: { along: [tail, tail + 5 cm], up: [28 cm, 36 cm], across: [-4 cm, 4 cm], bevel: 5 mm }
    material: tail_lamp
  engine_cover:
    loft:
      half: [[20 cm, 0], [12 cm, 25 cm, 20 cm], [10 cm, 45 cm, 12 cm]]
      bevel: 2 cm
      stations:
        mouth: { along: seat - 57 cm, up: [50 cm, "if(wings, height + 5 cm, height - 8 cm)"], across: [-21 cm, 21 cm] }
        spine:
          { along: "lerp(seat - 57 cm, rear_axle, 0.4)", up: [46 cm, "if(wings, height - 8 cm, 72 cm)"],
            across: [-20 cm, 20 cm] }
        end: { along: rear_axle - 12 cm, up: [42 cm, 53 cm], across: [-6 cm, 6 cm] }
    material: $paint
  air_inlet:
    if: wings
    out_of: engine_cover
    extrude:
      { along: [seat - 62 cm, seat - 50 cm], round: 4 cm,
        outline: [[7 cm, height - 11 cm], [5 cm, height + 1 cm], [-5 cm, height + 1 cm], [-7 cm, height - 11 cm]] }
    material: trim
  roll_hoop:
    if: 1 - wings
    sweep:
      radius: 1.8 cm
      bend: 12 cm
      path:
        - { along: seat - 62 cm, up: 55 cm, across: 22 cm }
        - { along: seat - 62 cm, up: height + 6 cm, across: 12 cm }
        - { along: seat - 62 cm, up: height + 6 cm, across: -12 cm }
        - { along: seat - 62 cm, up: 55 cm, across: -22 cm }
    material: chrome
  exhaust:
    if: energy is not electric
    lathe:
      centre: { along: rear_axle - 30 cm, up: 49 cm }
      axis: along
      ring: true
      profile: [[3.6 cm, 0], [4.4 cm, 0], [4.4 cm, 40 cm], [3.6 cm, 40 cm]]
      segments: 12
    material: chrome
  side_pod:
    if: side_pods
    loft:
      outline: [[0, 0], [30 cm, 0, 8 cm], [34 cm, 24 cm, 14 cm], [31 cm, 42 cm, 10 cm], [0, 44 cm]]
      bevel: 2.5 cm
      stations:
        mouth: { along: seat + 36 cm, up: [18 cm, 52 cm], across: [28 cm, pod_side - 6 cm] }
        widest: { along: seat - 15 cm, up: [floor + 2 cm, 54 cm], across: [28 cm, pod_side] }
        waist:
          { along: "lerp(seat - 15 cm, rear_axle + radius, 0.6)", up: [floor + 2 cm, 45 cm],
            across: [26 cm, pod_side - 9 cm] }
        end: { along: rear_axle + radius - 6 cm, up: [floor + 2 cm, 28 cm], across: [14 cm, 30 cm] }
    material: $paint
    mirror: across
  radiator:
    if: side_pods
    out_of: side_pod
    extrude:
      { along: [seat + 28 cm, seat + 40 cm], round: 4 cm,
        outline: [[35 cm, 26 cm], [pod_side - 13 cm, 26 cm], [pod_side - 12 cm, 46 cm], [35 cm, 47 cm]] }
    offset: { along: -3 cm }
    edges: trim
    material: trim
    mirror: across
  undertray:
    if: wings
    let: { waist: rear_track - rear_width / 2 - 5 cm }
    extrude:
      up: [floor - 1 cm, floor + 2.5 cm]
      outline:
        - [seat + 56 cm, 30 cm]
        - [seat + 25 cm, pod_side + 4 cm, 15 cm]
        - [rear_axle + radius + 5 cm, pod_side + 4 cm, 4 cm]
        - [rear_axle + radius + 4 cm, waist]
        - [rear_axle - 10 cm, waist]
        - [rear_axle - 10 cm, -waist]
        - [rear_axle + radius + 4 cm, -waist]
        - [rear_axle + radius + 5 cm, -pod_side - 4 cm, 4 cm]
        - [seat + 25 cm, -pod_side - 4 cm, 15 cm]
        - [seat + 56 cm, -30 cm]
    material: gloss_black

  front_wing:
    if: wings
    let: { back: "max(front_axle + front_radius + 9 cm, nose - 50 cm)" }
    loft:
      outline: [[40 cm, 0, 2 cm], [18 cm, -1 cm, 12 cm], [0, 11 cm], [18 cm, 3 cm, 12 cm]]
      stations:
        station:
          repeat: 3
          let: { out: abs(index - 1) }
          across: (index - 1) * (width / 2 - 7 cm)
          along: [back, nose - out * 0.25 * (nose - back)]
          up: [12 cm - out * 1 cm, 21 cm + out * 3 cm]
    material: gloss_black
  front_end_plate:
    if: wings
    let: { back: "max(front_axle + front_radius + 9 cm, nose - 50 cm)" }
    extrude:
      across: [width / 2 - 7.5 cm, width / 2 - 6 cm]
      round: 2 cm
      outline: [[nose - 3 cm, 9 cm], [nose - 6 cm, 17 cm], [back, 30 cm], [back, 9 cm]]
    material: $paint
    mirror: across
  rear_foil:
    repeat: 2 * wings
    let: { side: "min(rear_track - rear_width / 2 - 5 cm, 52 cm)" }
    extrude:
      across: [-side, side]
      outline: [[0, 0, 2 cm], [-12 cm, -2 cm, 10 cm], [-25 cm, 6 cm], [-11 cm, 1.5 cm, 10 cm]]
    turn: { pitch: -index * 20 deg }
    at: { along: tail + 44 cm - index * 21 cm, up: height - 17 cm + index * 5 cm }
    material: gloss_black
  rear_end_plate:
    if: wings
    let: { side: "min(rear_track - rear_width / 2 - 5 cm, 52 cm)" }
    extrude:
      across: [side - 5 mm, side + 1 cm]
      round: 4 cm
      outline:
        [[tail + 48 cm, height + 2 cm], [tail + 48 cm, height - 24 cm], [tail + 34 cm, 42 cm], [tail + 10 cm, 42 cm],
          [tail, height - 18 cm], [tail, height + 4 cm]]
    material: $paint
    mirror: across
  beam_wing:
    if: wings
    let: { side: "min(rear_track - rear_width / 2 - 5 cm, 52 cm)" }
    extrude:
      across: [-side, side]
      outline: [[tail + 33 cm, 43.5 cm, 2 cm], [tail + 22 cm, 43 cm], [tail + 12 cm, 49 cm], [tail + 22 cm, 46 cm, 6 cm]]
    material: gloss_black
  wing_pylon:
    if: wings
    extrude:
      { across: [5 cm, 6 cm],
        outline: [[tail + 40 cm, 32 cm], [tail + 22 cm, 32 cm], [tail + 26 cm, height - 16.5 cm], [tail + 38 cm, height - 17 cm]] }
    material: gloss_black
    mirror: across

  wishbone:
    repeat: { axle: 2, level: 2, leg: 2 }
    let:
      along: if(axle is 0, front_axle, rear_axle)
      hub: if(axle is 0, front_radius, radius)
      upright: if(axle is 0, front_track - front_width / 4, rear_track - rear_width / 4)
      inward: if(axle is 0, -1, 1)
    cylinder:
      from:
        { along: along + inward * (leg * 38 cm - 4 cm), up: 22 cm + level * 18 cm, across: "if(axle is 0, 18 cm, 12 cm)" }
      to: { along: along, up: hub + (2 * level - 1) * 8 cm, across: upright }
      radius: 1.3 cm
      segments: 8
    material: gloss_black
    mirror: across
    allow: tyre
  halo:
    if: halo
    sweep:
      radius: 2.2 cm
      bend: 26 cm
      path:
        - { along: seat - 52 cm, up: cockpit_side - 6 cm, across: 28.5 cm }
        - { along: seat - 22 cm, up: height - 4 cm, across: 29 cm }
        - { along: seat + 42 cm, up: height - 2 cm, across: 19 cm }
        - { along: seat + 42 cm, up: height - 2 cm, across: -19 cm }
        - { along: seat - 22 cm, up: height - 4 cm, across: -29 cm }
        - { along: seat - 52 cm, up: cockpit_side - 6 cm, across: -28.5 cm }
    material: gloss_black
  halo_strut:
    if: halo
    cylinder:
      { from: { along: seat + 41 cm, up: height - 2 cm }, to: { along: seat + 68 cm, up: cockpit_side - 3 cm },
        radius: 1.1 cm, segments: 8 }
    material: gloss_black
  windscreen:
    extrude:
      up: [cockpit_side - 6 cm, "cockpit_side + if(wings, 6 cm, 12 cm)"]
      outline:
        [[seat + 30 cm, 24 cm], [seat + 56 cm, 19 cm, 15 cm], [seat + 56 cm, -19 cm, 15 cm], [seat + 30 cm, -24 cm],
          [seat + 30 cm, -23.4 cm], [seat + 55.4 cm, -18.5 cm, 15 cm], [seat + 55.4 cm, 18.5 cm, 15 cm],
          [seat + 30 cm, 23.4 cm]]
    material: glass
  wing_mirror:
    { use: wing_mirror, scale: 0.65, at: { along: seat + 42 cm, up: cockpit_side - 9 cm, across: 25 cm }, mirror: across }

  wheel:
    use: steering_wheel
    with: { radius: 13.5 cm, column_length: 26 cm, ten_to_two: 85 deg }
    turn: { pitch: -15 deg }
    at: $helm
    group: steering_wheel
  instruments:
    let: { first: { match: energy, electric: D, else: 1 } }
    use: instruments
    with: { redline: redline, first_gear: $first }
    scale: 0.7
    turn: { pitch: -10 deg }
    at: { along: seat + 44 cm, up: hips + 40 cm }
  pedal: { use: foot_pedals, with: { apart: 8 cm, pitch: 65 deg }, at: { along: pedals, up: floor + 12.5 cm } }
  seat:
    extrude:
      across: [-21 cm, 21 cm]
      bevel: 2 cm
      outline:
        [[26 cm, -14.5 cm], [26 cm, -7 cm, 4 cm], [-8 cm, -11 cm, 10 cm], [-46 cm, 38 cm, 6 cm], [-54 cm, 38 cm],
          [-54 cm, -14.5 cm]]
    at: { along: seat, up: hips }
    material: fabric
    group: seat

seats:
  driver:
    role: driver
    hips: { along: seat, up: hips }
    recline: 36 deg
    adjust: { slide: [-4 cm, 20 cm], height: [0, 6 cm], recline: [-8 deg, 4 deg], reach: [-4 cm, 10 cm], group: seat }
    hands: steering_wheel
    feet: { at: { along: pedals, up: floor + 22 cm }, apart: 16 cm, pitch: 65 deg }

colliders:
  tub: { around: [tub], up: [10 cm, height] }
  # Between the wheels, and as wide as they are, so that two cars cannot lock them.
  flanks:
    { box: { along: [rear_axle - radius, front_axle + front_radius], up: [14 cm, 48 cm], across: [-width / 2, width / 2] } }
  hoop: { around: [engine_cover] }
