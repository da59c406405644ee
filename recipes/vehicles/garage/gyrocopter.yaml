# An open gyrocopter for two in tandem. A keel carries the pod, the mast and the tail, and the propeller pushes.
kind: vehicle
extends: gyro_gear
tags: [flyer]

let:
  paint: paint
  oval: 1 m # a rounding larger than any section, which makes it an ellipse
  radius: 19 cm # of a tyre
  bump: 10 cm
  half_track: 90 cm
  half_width: 40 cm # of the pod
  rotor_radius: 3 m
  propeller_radius: 68 cm

  # Heights
  keel: 2 * radius + bump + 4 cm
  floor: keel + 10 cm
  hips: floor + 20 cm
  coaming: hips + 20 cm # the cockpit's edge
  thrust_line: keel + propeller_radius + 12 cm
  rotor: 255 cm
  lamp: floor + 15 cm

  # Stations
  nose: 165 cm
  front_axle: 95 cm
  pilot: 28 cm
  passenger: -46 cm
  mast: -92 cm
  rear_axle: -95 cm
  propeller: -158 cm
  fin: -215 cm
  stick: pilot + 38 cm

  rotor_head: { along: mast + 32 cm, up: rotor }
  spinner: { along: propeller, up: thrust_line }

table:
  up: [keel, floor, hips, coaming, thrust_line, rotor]
  along: [nose, front_axle, pilot, passenger, mast, propeller, fin]

sound: gyro_engine
sounds: { horn: bike_horn, impact: impact }
brake_lights: [tail_lamp]
headlights: { sockets: [headlight], glow: [head_lamp] }
paint: $paint
fuel: { capacity: 20 l, range: 40 km }
damage: { from: 5 m/s, wrecked_by: 40 m/s }
storage: 3
lockable: true
portable: true
effects:
  sparks: { effect: sparks, when: scrape }

wheels:
  front:
    hub: { along: front_axle, up: radius }
    radius: radius
    width: 11 cm
    lock: 30 deg
    bump: bump
    tyre: rubber
    rim: { material: alloy, radius: radius / 2, spokes: 0 }
  rear:
    hub: { along: rear_axle, up: radius, across: half_track }
    radius: radius
    width: 14 cm
    bump: bump
    tyre: rubber
    rim: { material: alloy, radius: radius / 2, spokes: 0 }
    mirror: across

groups:
  rotor: { pivot: $rotor_head, spin: { axis: up } }
  propeller: { pivot: $spinner, spin: { axis: along } }
  stick: { pivot: { along: stick, up: floor }, steer: { axis: { along: -1 }, lock: 10 deg } }
  nose_fork: { pivot: { along: front_axle, up: radius }, steer: { axis: up, lock: 30 deg } }
  rudder: { pivot: { along: fin - 42 cm, up: keel }, steer: { axis: { up: -1 }, lock: 22 deg } }

# The default entries and exits are outside the model's bounds, which here would be beyond the rotor's tips.
seats:
  driver:
    role: driver
    hips: { along: pilot, up: hips }
    recline: 14 deg
    hands: { at: { along: stick, up: hips + 26 cm }, apart: 24 cm, roll: 15 deg, group: stick }
    feet: { at: { along: pilot + 84 cm, up: floor + 14 cm }, apart: 22 cm, pitch: 45 deg }
    entries: [{ along: pilot, across: 90 cm }, { along: pilot, across: -90 cm }]
    exits: [{ along: pilot, across: 90 cm }, { along: pilot, across: -90 cm }, { along: nose + 50 cm }]
  passenger:
    hips: { along: passenger, up: hips + 10 cm }
    recline: 12 deg
    feet: { at: { along: passenger + 58 cm, up: floor + 10 cm }, apart: 46 cm, pitch: 20 deg }
    entries: [{ along: passenger + 15 cm, across: 90 cm }, { along: passenger + 15 cm, across: -90 cm }]
    exits:
      - { along: passenger + 15 cm, across: 90 cm }
      - { along: passenger + 15 cm, across: -90 cm }
      - { along: nose + 50 cm }

sockets:
  headlight: { at: { along: nose + 5 cm, up: lamp } }

colliders:
  pod: { around: [pod] }
  engine: { around: [mast, crankcase], up: [keel, rotor - 20 cm] }
  tail: { around: [fin, tailplane] }
  axle:
    box: { along: [rear_axle - 10 cm, rear_axle + 10 cm], up: [2 * radius, keel], across: [-half_track, half_track] }

tools:
  shell:
    loft:
      half: [[26 cm, 0, 16 cm], [40 cm, 30 cm, 22 cm], [24 cm, 64 cm, 24 cm]]
      bevel: 4 cm
      stations:
        nose: { along: nose, up: [lamp - 9 cm, lamp + 9 cm], across: [-11 cm, 11 cm] }
        toes: { along: nose - 35 cm, up: [keel + 5 cm, coaming + 1 cm], across: [-29 cm, 29 cm] }
        panel: { along: stick + 10 cm, up: [keel, coaming + 18 cm], across: [-half_width, half_width] }
        waist: { along: passenger + 20 cm, up: [keel, coaming + 20 cm], across: [-half_width, half_width] }
        back: { along: mast + 4 cm, up: [keel + 4 cm, coaming + 24 cm], across: [-27 cm, 27 cm] }
    material: $paint
  hollow:
    extrude:
      up: [floor, coaming + 50 cm]
      round: 14 cm
      outline:
        - [stick + 16 cm, -29 cm]
        - [stick + 16 cm, 29 cm]
        - [passenger, 31 cm]
        - [mast + 14 cm, 22 cm]
        - [mast + 14 cm, -22 cm]
        - [passenger, -31 cm]
    material: carpet
  footwell:
    box: { along: [stick, nose - 40 cm], up: [floor, coaming - 4 cm], across: [-19 cm, 19 cm] }
    material: carpet
  scoop:
    extrude:
      across: [-1 m, 1 m]
      outline:
        - [stick + 20 cm, coaming + 30 cm]
        - [stick - 8 cm, coaming - 4 cm, 20 cm]
        - [passenger, coaming + 2 cm, 25 cm]
        - [mast + 10 cm, coaming + 34 cm]
    material: trim
  bubble:
    sphere:
      centre: { along: stick - 6 cm, up: coaming }
      radius: { along: 62 cm, up: 56 cm, across: 33 cm }
      segments: 32
  bubble_inside: { copy: bubble, grow: -8 mm }
  screen_outline:
    extrude:
      across: [-1 m, 1 m]
      outline: [[stick + 18 cm, coaming + 4 cm], [nose, coaming], [nose, rotor], [stick - 20 cm, rotor]]

parts:
  pod: { copy: shell, cut: [hollow, footwell, scoop] }
  flash:
    out_of: pod
    extrude:
      across: [32 cm, 1 m]
      outline: [[stick + 40 cm, hips], [mast, hips + 12 cm], [mast, hips + 2 cm], [stick, hips - 4 cm]]
    material: gloss_black
    mirror: across
  headlamp:
    sphere:
      centre: { along: nose - 1 cm, up: lamp }
      radius: { along: 4 cm, up: 6 cm, across: 7.5 cm }
      segments: 16
    material: head_lamp
  windscreen: { copy: bubble, within: screen_outline, cut: [bubble_inside, shell], material: glass }
  instruments: { use: instruments, at: { along: stick + 12 cm, up: coaming + 14 cm } }
  pilot_seat:
    use: bucket_seat
    with: { drop: hips - floor + 1 cm, side: 24 cm, recline: { pitch: 14 deg } }
    at: { along: pilot, up: hips }
  passenger_seat:
    use: bucket_seat
    with: { drop: hips - floor + 11 cm, side: 24 cm, recline: { pitch: 12 deg } }
    at: { along: passenger, up: hips + 10 cm }
  stick:
    sweep:
      radius: 1.4 cm
      bend: 4 cm
      path:
        - { along: stick, up: floor - 1 cm }
        - { along: stick, up: hips + 17 cm }
        - { along: stick, up: hips + 18 cm, across: 14 cm }
        - { along: stick, up: hips + 33 cm, across: 10 cm }
    material: trim
    group: stick
    mirror: across

  # Airframe
  keel:
    box: { along: [fin - 40 cm, front_axle], up: [keel - 3 cm, keel + 4 cm], across: [-3.5 cm, 3.5 cm], bevel: 1 cm }
    material: alloy
  mast:
    extrude:
      across: [-4 cm, 4 cm]
      bevel: 1.5 cm
      outline:
        - [mast + 8 cm, keel]
        - [mast + 8 cm, thrust_line + 40 cm, 30 cm]
        - [mast + 38 cm, rotor - 12 cm]
        - [mast + 25 cm, rotor - 12 cm]
        - [mast - 14 cm, thrust_line + 40 cm, 30 cm]
        - [mast - 14 cm, keel]
    material: $paint
  main_leg:
    sweep:
      outline: [[-5 cm, -1.5 cm, 1 cm], [5 cm, -1.5 cm, 1 cm], [5 cm, 1.5 cm, 1 cm], [-5 cm, 1.5 cm, 1 cm]]
      bend: 20 cm
      path:
        - { along: rear_axle, up: keel }
        - { along: rear_axle, up: keel, across: half_track - 42 cm }
        - { along: rear_axle, up: radius, across: half_track - 10 cm }
    material: gloss_black
    mirror: across
  stub_axle:
    cylinder: { from: { across: half_track - 13 cm }, to: { across: half_track }, radius: 2.5 cm, segments: 10 }
    at: { along: rear_axle, up: radius }
    material: dark_metal
    mirror: across
    allow: [tyre] # it runs into the hub
  nose_fork:
    cylinder:
      from: { up: radius - 2 cm, across: 8 cm }
      to: { up: keel + 4 cm, across: 8 cm }
      radius: 1.8 cm
      segments: 10
    at: { along: front_axle }
    material: chrome
    group: nose_fork
    mirror: across
    allow: [tyre] # the linter turns a tyre alone, and the fork turns with it

  # Tail
  fin:
    extrude:
      across: [-2.5 cm, 2.5 cm]
      bevel: 2 cm
      outline:
        - [fin + 20 cm, keel]
        - [fin - 24 cm, keel + 112 cm, 10 cm]
        - [fin - 42 cm, keel + 116 cm]
        - [fin - 42 cm, keel]
    material: $paint
  rudder:
    extrude:
      across: [-2 cm, 2 cm]
      bevel: 1.5 cm
      outline:
        - [fin - 42 cm, keel + 16 cm]
        - [fin - 42 cm, keel + 116 cm]
        - [fin - 66 cm, keel + 118 cm, 8 cm]
        - [fin - 72 cm, keel + 24 cm, 10 cm]
    material: paint_white
    group: rudder
  tailplane:
    extrude:
      up: [keel + 5 cm, keel + 9 cm]
      bevel: 1.8 cm
      outline:
        - [fin + 10 cm, 0]
        - [fin - 8 cm, 70 cm]
        - [fin - 40 cm, 70 cm]
        - [fin - 40 cm, -70 cm]
        - [fin - 8 cm, -70 cm]
    material: paint_white
  end_plate:
    extrude:
      across: [69 cm, 72 cm]
      bevel: 1 cm
      round: 6 cm
      outline: [[fin, keel], [fin - 30 cm, keel + 48 cm], [fin - 50 cm, keel + 48 cm], [fin - 44 cm, keel]]
    material: $paint
    mirror: across
  beacon:
    sphere: { centre: { along: fin - 34 cm, up: keel + 116 cm }, radius: 4 cm, segments: 10 }
    material: tail_lamp

  # A flat four
  crankcase:
    box:
      along: [propeller + 12 cm, mast - 10 cm]
      up: [thrust_line - 15 cm, thrust_line + 11 cm]
      across: [-13 cm, 13 cm]
      bevel: 5 cm
    material: dark_metal
  cooling_fin:
    repeat: { pot: 2, step: 5 }
    cylinder:
      from: { across: 13 cm + step * 2.6 cm }
      to: { across: 14.2 cm + step * 2.6 cm }
      radius: 8 cm
      segments: 12
    at: { along: mast - 23 cm - pot * 18 cm, up: thrust_line }
    material: alloy
    mirror: across
  cylinder:
    repeat: 2
    lathe:
      axis: across
      profile: [[5 cm, 10 cm], [5 cm, 26 cm], [7.5 cm, 26 cm], [7.5 cm, 32 cm, 2 cm], [0, 32 cm]]
      segments: 12
    at: { along: mast - 23 cm - index * 18 cm, up: thrust_line }
    material: gloss_black
    mirror: across
  exhaust:
    sweep:
      radius: 2 cm
      bend: 8 cm
      path:
        - { along: mast - 32 cm, up: thrust_line - 2 cm, across: 28 cm }
        - { along: mast - 32 cm, up: thrust_line - 32 cm, across: 30 cm }
        - { along: mast - 32 cm, up: thrust_line - 32 cm }
    material: chrome
    mirror: across
  silencer:
    capsule: { from: { across: -14 cm }, to: { across: 14 cm }, radius: 6.5 cm, segments: 12 }
    at: { along: mast - 32 cm, up: thrust_line - 32 cm }
    material: chrome
  spinner:
    lathe:
      axis: along
      profile: [[4 cm, 14 cm], [4 cm, 5 cm], [9 cm, 5 cm], [8 cm, -10 cm, 10 cm], [0, -18 cm]]
      segments: 16
    at: $spinner
    material: $paint
    group: propeller
  propeller_blade:
    loft:
      round: oval
      stations:
        root: { up: 5 cm, along: [-1.5 cm, 1.5 cm], across: [-2.5 cm, 2.5 cm] }
        belly: { up: 0.45 * propeller_radius, along: [-1 cm, 1 cm], across: [-6.5 cm, 6.5 cm] }
        tip: { up: propeller_radius, along: [-4 mm, 4 mm], across: [-3 cm, 3 cm] }
    turn: { yaw: 22 deg }
    at: $spinner
    ring: { count: 3, axis: along, about: $spinner }
    material: gloss_black
    group: propeller

  # The rotor is parked fore and aft.
  rotor_hub:
    lathe: { profile: [[10 cm, -14 cm], [10 cm, -11 cm], [4 cm, -10 cm], [4 cm, 7 cm, 2 cm], [0, 7 cm]], segments: 16 }
    at: $rotor_head
    material: dark_metal
    group: rotor
  hub_bar:
    box: { along: [-40 cm, 40 cm], up: [-2.5 cm, 3.5 cm], across: [-3.5 cm, 3.5 cm], bevel: 1 cm }
    at: $rotor_head
    material: alloy
    group: rotor
  rotor_blade:
    box: { along: [30 cm, rotor_radius - 35 cm], up: [-1.4 cm, 1.4 cm], across: [-10 cm, 10 cm], bevel: 1.2 cm }
    turn: { pitch: 2 deg }
    at: $rotor_head
    ring: { count: 2, about: $rotor_head }
    material: iron
    group: rotor
  rotor_tip:
    box:
      along: [rotor_radius - 37 cm, rotor_radius]
      up: [-1.5 cm, 1.5 cm]
      across: [-10.2 cm, 10.2 cm]
      bevel: 1.2 cm
    turn: { pitch: 2 deg }
    at: $rotor_head
    ring: { count: 2, about: $rotor_head }
    material: panel_yellow
    group: rotor
