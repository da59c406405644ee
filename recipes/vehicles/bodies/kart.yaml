# A racing kart: a frame of tubes with no springs, a two-stroke beside the seat, and one gear. Give it `length`, `width`,
# `wheelbase`, `mass` and `power`. With `fuel: electric` it has a motor in the engine's place.
kind: vehicle
extends: [sports_gear, race_liveries]

let:
  length: 1.85 m
  width: 1.38 m
  wheelbase: clamp(0.565 * length, 0.9 m, 1.2 m)
  front_tyres: 10x4.5-5
  tyres: 11x7.1-5
  mass: 85 kg # a driver is added
  power: 20 kW
  fuel: petrol
  paint: paint_yellow
  rims: deep
  tread: slick

  energy: { match: fuel, gasoline: petrol, gas: petrol, else: $fuel }
  redline: 13000 rpm
  torque: 1.45 * power / redline * 1 rad
  top_speed: (0.62 * power / 1 W / 0.33) ^ (1 / 3) * 1 m/s
  ratio: redline / 1 rad * rear_radius / top_speed
  engine_note: { match: energy, petrol: two_stroke, electric: electric_motor }

  front_radius: tyre_radius(front_tyres)
  rear_radius: tyre_radius(tyres)
  rear_width: tyre_width(tyres)
  front_width: tyre_width(front_tyres)
  rear_track: width / 2 - rear_width / 2
  front_track: 0.86 * width / 2 - front_width / 2
  front_axle: wheelbase / 2
  rear_axle: -wheelbase / 2
  rear_overhang: max(rear_radius + 13 cm, 0.36 * (length - wheelbase))
  tail: rear_axle - rear_overhang
  nose: tail + length
  frame: 6 cm
  rail: 21 cm # from the centre line
  hips: 19 cm
  seat: rear_axle + 24 cm
  pedals: seat + 86 cm
  pod_front: front_axle - front_radius - 9 cm
  pod_back: rear_axle + rear_radius + 5 cm
  cone_back: max(front_axle + front_radius + 6 cm, min(pedals + 13 cm, nose - 14 cm))
  helm: { along: seat + 45 cm, up: hips + 33 cm }

  # For `race_liveries`
  door_middle: { along: 0, up: 14.5 cm }
  number_height: 14 cm
  bonnet_middle: { along: seat + 68 cm }

limits:
  fuel: { one_of: [petrol, electric, gasoline, gas] }
  length: { range: [1.45 m, 2.4 m] }
  width: { range: [1.05 m, 1.55 m] }
  rear_radius: { range: [11 cm, 19 cm] }
  front_radius: { range: [10 cm, 17 cm] }
  rear_width: { range: [8 cm, 0.17 * width] }
  front_width: { range: [7 cm, 0.15 * width] }
  wheelbase:
    { range: [88 cm, "min(1.4 m, length - front_radius - rear_radius - 30 cm)"], why: it needs a bumper at each end }
  mass: { range: [35 kg, 220 kg] }
  power: { range: [3 kW, 45 kW] }

tags: racing
ground: 0
table:
  up: [frame, hips]
  along: [nose, front_axle, pedals, seat, rear_axle, tail]
sound: $engine_note
sounds: { impact: impact }
brake_lights: [tail_lamp]
paint: $paint
portable: true
roundel: square
camera: { distance: 3.6 m }
effects:
  sparks: { effect: sparks, when: scrape }
battery: { if: energy is electric, capacity: 4 kWh }

motion:
  wheeled:
    mass: mass + 75 kg
    centre_of_mass: { along: -0.07 * wheelbase, up: "min(23 cm, 0.42 * front_track + 2 cm, 0.23 * wheelbase)" }
    # The tyres and the frame are all the springs that it has.
    suspension: { spring: { frequency: 4 Hz }, travel: 4 cm }
    tyres: { grip: 1.34, cornering_stiffness: 25, mass: 2.5 kg }
    axles:
      front: { brake: 0.5, anti_roll: 0.1 }
      rear: { brake: 0.5, anti_roll: 0.5, tyres: { grip: 1.5, cornering_stiffness: 30 } }
    steering: { by_speed: [[15 km/h, 1], [30 km/h, 0.62], [50 km/h, 0.36], [80 km/h, 0.27], [130 km/h, 0.15]] }
    engine:
      torque: torque
      curve: [[2000 rpm, 0.45], [6000 rpm, 0.9], [8500 rpm, 1], [11500 rpm, 0.78], [13000 rpm, 0.65]]
      idle: 1800 rpm
      launch: 6000 rpm
      redline: redline
      braking: 0.12 * torque
      flywheel: 0.003
    gearbox: { ratios: [1], reverse: 3, final_drive: ratio, efficiency: 0.92, differential_lock: 0.5 }
    electric: { if: energy is electric, power: power, torque: 1.4 * torque, redline: redline, ratio: ratio }
    aero: { drag_area: 0.55 m2, downforce_area: 0 m2 }

wheels:
  front:
    hub: { along: front_axle, up: front_radius, across: front_track }
    radius: front_radius
    width: front_width
    lock: 26 deg
    bump: 2.5 cm
    tyre: rubber
    tread: $tread
    rim: { style: $rims, material: alloy, inside: dark_metal, radius: rim_radius(front_tyres) }
    mirror: across
  rear:
    hub: { along: rear_axle, up: rear_radius, across: rear_track }
    radius: rear_radius
    width: rear_width
    bump: 2.5 cm
    tyre: rubber
    tread: $tread
    rim: { style: $rims, material: alloy, inside: dark_metal, radius: rim_radius(tyres) }
    mirror: across

groups:
  steering_wheel: { pivot: $helm, steer: { axis: { along: -1, up: 0.9 }, lock: 60 deg } }
  seat: { pivot: { along: seat, up: hips } }

tools:
  leaning:
    box: { along: [-13 cm, 40 cm], up: [-10 cm, 60 cm], across: [-17.5 cm, 17.5 cm], bevel: 6 cm }
    turn: { pitch: 22 deg }
    at: { along: seat, up: hips + 1 cm }

parts:
  frame_rail:
    sweep:
      radius: 1.6 cm
      bend: 10 cm
      path:
        - { along: tail + 5 cm, up: frame, across: rail + 6 cm }
        - { along: seat + 12 cm, up: frame, across: rail + 6 cm }
        - { along: seat + 42 cm, up: frame, across: rail - 5 cm }
        - { along: front_axle, up: frame, across: rail }
        - { along: cone_back + 6 cm, up: frame, across: rail - 2 cm }
    material: chrome
    mirror: across
  cross_tube:
    repeat: 3
    let:
      { along: { match: index, 0: front_axle, 1: pod_front - 14 cm, 2: pod_back + 12 cm },
        reach: "if(index is 0, front_track - front_width / 2, width / 2 - 12 cm)" }
    cylinder:
      { from: { along: along, up: frame + 2 cm, across: -reach }, to: { along: along, up: frame + 2 cm, across: reach },
        radius: 1.5 cm, segments: 10 }
    material: chrome
    allow: tyre
  floor_tray:
    box:
      { along: [seat + 10 cm, "max(pedals + 6 cm, front_axle)"], up: [frame - 5 mm, frame + 5 mm], across: [-rail, rail] }
    material: dark_metal
  axle:
    cylinder:
      { from: { along: rear_axle, up: rear_radius, across: -rear_track },
        to: { along: rear_axle, up: rear_radius, across: rear_track }, radius: 2.2 cm, segments: 12 }
    material: dark_metal
    allow: tyre
  bearing:
    box:
      { along: [rear_axle - 5 cm, rear_axle + 5 cm], up: [frame, rear_radius + 4 cm],
        across: [rail + 4.5 cm, rail + 7.5 cm], bevel: 1 cm }
    material: alloy
    mirror: across
  brake_disc:
    cylinder:
      { from: { along: rear_axle, up: rear_radius, across: 20 cm },
        to: { along: rear_axle, up: rear_radius, across: 21.5 cm }, radius: 0.62 * rear_radius }
    material: alloy

  nose_cone:
    loft:
      outline: [[0, 0, 2 cm], [30 cm, 0, 3 cm], [29 cm, 6 cm, 6 cm], [4 cm, 15 cm, 7 cm], [0, 14 cm, 2 cm]]
      bevel: 2 cm
      stations:
        station:
          repeat: 5
          let: { out: (index - 2) / 2 }
          across: out * (front_track + front_width / 2)
          along: [cone_back, nose - out ^ 2 * 0.32 * (nose - cone_back)]
          up: [frame - 5 mm, 20 cm + out ^ 2 * 3 cm]
    material: $paint
  side_pod:
    loft:
      outline: [[0, 0, 2 cm], [20 cm, 0, 2 cm], [20 cm, 15 cm, 3 cm], [8 cm, 17 cm, 6 cm], [0, 10 cm, 3 cm]]
      bevel: 2 cm
      stations:
        front: { along: pod_front, up: [frame, 20 cm], across: [width / 2 - 19 cm, width / 2 - 5 cm] }
        middle: { along: 0, up: [frame - 5 mm, 24 cm], across: [width / 2 - 16 cm, width / 2 - 1 cm] }
        back: { along: pod_back, up: [frame - 5 mm, 26 cm], across: [width / 2 - 16 cm, width / 2] }
    material: $paint
    mirror: across
  rear_bumper:
    extrude:
      along: [tail, tail + 9 cm]
      bevel: 2 cm
      outline:
        [[0.48 * width, frame - 5 mm], [0.48 * width, 25 cm], [0.3 * width, 25 cm], [0.22 * width, 19 cm],
          [-0.22 * width, 19 cm], [-0.3 * width, 25 cm], [-0.48 * width, 25 cm], [-0.48 * width, frame - 5 mm]]
    material: trim
  rain_light:
    out_of: rear_bumper
    box: { along: [tail - 1 cm, tail + 1 cm], up: [11 cm, 16 cm], across: [-7 cm, 7 cm] }
    material: tail_lamp
  front_panel: # it keeps the wind off the driver, and carries the number
    loft:
      round: 2 cm
      bevel: 5 mm
      stations:
        foot: { along: cone_back + 4 cm, up: [15 cm, 19 cm], across: [-5.5 cm, 5.5 cm] }
        middle: { along: "min(seat + 80 cm, cone_back - 4 cm)", up: [33 cm, 37 cm], across: [-7.5 cm, 7.5 cm] }
        top: { along: seat + 56 cm, up: [hips + 32 cm, hips + 35 cm], across: [-10 cm, 10 cm] }
    material: $paint
  column:
    cylinder:
      { from: { along: seat + 82 cm, up: frame }, to: { along: seat + 52 cm, up: hips + 26.5 cm }, radius: 1.2 cm,
        segments: 10 }
    material: chrome
  wheel:
    use: steering_wheel
    with: { radius: 15 cm, column_length: 12 cm, ten_to_two: 80 deg }
    turn: { pitch: -42 deg }
    at: $helm
    group: steering_wheel
  instruments:
    use: instruments
    with: { redline: redline }
    scale: 0.5
    turn: { pitch: -25 deg }
    at: { along: seat + 55 cm, up: hips + 38 cm }
  tank:
    box: { along: [seat + 46 cm, seat + 64 cm], up: [frame, 21 cm], across: [-6 cm, 6 cm], bevel: 3 cm }
    material: panel_white
  pedal: { use: foot_pedals, with: { apart: 13 cm, pitch: 55 deg }, at: { along: pedals, up: frame + 5.5 cm } }
  seat:
    extrude:
      across: [-20 cm, 20 cm]
      bevel: 2 cm
      outline:
        [[24 cm, -12.5 cm], [27 cm, -5 cm, 3 cm], [2 cm, 2 cm, 8 cm], [-20 cm, 34 cm, 4 cm], [-31 cm, 33 cm],
          [-12 cm, -12.5 cm, 8 cm]]
    cut: leaning
    at: { along: seat, up: hips }
    material: gloss_black
    group: seat

  engine:
    box:
      { along: [rear_axle + 8 cm, rear_axle + 32 cm], up: [frame, 23 cm], across: [-rail - 15 cm, -rail - 1 cm],
        bevel: 3 cm }
    material: dark_metal
  fin:
    repeat: 6 * (energy is petrol)
    box: { along: [-7 cm, 7 cm], up: [0, 1.2 cm], across: [-7 cm, 7 cm], bevel: 4 mm }
    at: { along: rear_axle + 20 cm, up: 22.5 cm + index * 2.2 cm, across: -rail - 8 cm }
    material: alloy
  barrel:
    if: energy is petrol
    cylinder:
      { from: { along: rear_axle + 20 cm, up: 20 cm, across: -rail - 8 cm },
        to: { along: rear_axle + 20 cm, up: 37 cm, across: -rail - 8 cm }, radius: 4 cm, segments: 12 }
    material: trim
  expansion_pipe:
    if: energy is petrol
    sweep:
      radius: 2.2 cm
      taper: 2.2
      bend: 9 cm
      path:
        - { along: rear_axle + 18 cm, up: 27 cm, across: -rail - 8 cm }
        - { along: tail + 12 cm, up: 29 cm, across: -rail - 8 cm }
        - { along: tail + 12 cm, up: 29 cm, across: rail }
    material: iron
  radiator:
    box:
      { along: [seat + 4 cm, seat + 9 cm], up: [frame, 40 cm],
        across: [rail + 1 cm, "min(rail + 22 cm, width / 2 - 18 cm)"], bevel: 1 cm }
    material: dark_metal

seats:
  driver:
    role: driver
    hips: { along: seat, up: hips }
    recline: 26 deg
    adjust: { slide: [-10 cm, 18 cm], recline: [-8 deg, 6 deg], reach: [-2 cm, 8 cm], group: seat }
    hands: steering_wheel
    feet: { at: { along: pedals, up: frame + 9 cm }, apart: 26 cm, pitch: 55 deg }

colliders:
  frame: { box: { along: [tail, nose], up: [7 cm, 24 cm], across: [-0.47 * width, 0.47 * width] } }
  seat: { box: { along: [seat - 28 cm, seat + 10 cm], up: [24 cm, 52 cm], across: [-20 cm, 20 cm] } }
