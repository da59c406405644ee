# The body that `paddock import 7dtd` gives a vehicle, as a vehicles.xml has no shape in it. The mass and the wheels'
# size are those of the game's own 4x4, so a mod's torque means here what it means there.
#
# The game has no gearbox: it turns the wheels with one torque, up to a cap on speed. So this has one gear and a flat
# curve, both worked out from the names below.
kind: vehicle
abstract: true
extends: sports_gear

let:
  top_speed: 10 m/s
  reverse_speed: top_speed
  turbo_speed: top_speed
  turbo_reverse_speed: reverse_speed
  turbo_drive: 2
  # Each is for all the wheels together.
  wheel_torque: 5000 Nm
  reverse_torque: wheel_torque
  brake_torque: 16000 Nm
  lock: 25 deg
  steering_rate: 130 deg/s
  centring_rate: 90 deg/s

  mass: 2400 kg
  radius: 63 cm
  tyre_width: 36 cm
  half_wheelbase: 150 cm
  half_width: 70 cm
  deck: 55 cm
  paint: paint_blue
  driver_along: 0 cm
  driver_up: 110 cm
  driver_across: 0 cm
  driver_recline: 15 deg

  # What follows from those
  redline: 6000 rpm
  gearing: redline / 1 rad * radius / (1.15 * max(top_speed, turbo_speed))
  half_track: half_width + 25 cm + tyre_width / 2
  end: half_wheelbase + 40 cm
  bonnet: radius + 25 cm
  # Where the hands are, which leans with the driver.
  helm_along: driver_along + 46 cm * cos(driver_recline - 15 deg) - 34 cm * sin(driver_recline - 15 deg)
  helm_up: driver_up + 34 cm * cos(driver_recline - 15 deg) + 46 cm * sin(driver_recline - 15 deg)
  bump: 14 cm
  # A mod may seat its riders anywhere, so the parts may well meet.
  anyhow: [floating, coplanar, seat, tyre]
  rim: { material: alloy, inside: trim, spokes: 6 }

tags: [stand_in]
sound: six
sounds: { horn: horn, impact: impact }
paint: [$paint]
lockable: true
portable: true

speed_caps: { forward: top_speed, reverse: reverse_speed }
turbo: { forward: turbo_speed, reverse: turbo_reverse_speed, drive: turbo_drive }

wheels:
  front:
    hub: { along: half_wheelbase, up: radius, across: half_track }
    radius: radius
    width: tyre_width
    lock: lock
    bump: bump
    tyre: rubber
    rim: $rim
    mirror: across
  rear:
    hub: { along: -half_wheelbase, up: radius, across: half_track }
    radius: radius
    width: tyre_width
    bump: bump
    tyre: rubber
    rim: $rim
    mirror: across

groups:
  helm:
    pivot: { along: helm_along, up: helm_up, across: driver_across }
    steer: { axis: { along: -1, up: 0.364 }, lock: 60 deg }

parts:
  deck:
    box: { along: [-half_wheelbase, half_wheelbase], up: [deck - 8 cm, deck], across: [-half_width, half_width], bevel: 2 cm }
    material: $paint
    allow: $anyhow
  bonnet:
    box: { along: [half_wheelbase - 30 cm, end], up: [deck - 6 cm, bonnet], across: [-half_width, half_width], bevel: 8 cm }
    material: $paint
    mirror: along
    allow: $anyhow
  axle:
    cylinder:
      from: { along: half_wheelbase, up: radius, across: -half_track }
      to: { along: half_wheelbase, up: radius, across: half_track }
      radius: 5 cm
    material: dark_metal
    mirror: along
    allow: $anyhow
  lamp:
    box: { along: [end - 2 cm, end + 2 cm], up: [bonnet - 20 cm, bonnet - 10 cm], across: [-0.7 * half_width, 0.7 * half_width] }
    material: head_lamp
    allow: $anyhow
  driver_seat:
    use: stand_in_seat
    with: { height: driver_up - deck, recline: driver_recline }
    at: { along: driver_along, up: driver_up, across: driver_across }
    allow: $anyhow
  post:
    cylinder:
      from: { along: helm_along + 35 cm, up: deck - 2 cm, across: driver_across }
      to: { along: helm_along + 20 cm, up: helm_up - 7 cm, across: driver_across }
      radius: 3.5 cm
    material: dark_metal
    allow: $anyhow
  helm:
    use: steering_wheel
    turn: { pitch: -20 deg }
    at: { along: helm_along, up: helm_up, across: driver_across }
    group: helm
    allow: $anyhow

sockets:
  lamp: { at: { along: end + 4 cm, up: bonnet - 15 cm } }

seats:
  driver:
    role: driver
    hips: { along: driver_along, up: driver_up, across: driver_across }
    recline: driver_recline
    adjust: { recline: [-10 deg, 10 deg] } # a mod's seat may lean more than is comfortable
    hands: helm
    allow: [seat]

colliders:
  body: { box: { along: [-end, end], up: [42 cm, bonnet + 10 cm], across: [-half_width, half_width] } }

motion:
  wheeled:
    mass: mass
    centre_of_mass: { up: 50 cm }
    suspension: { spring: { frequency: 1.6 Hz }, travel: 24 cm }
    tyres: { grip: 1.2, mass: mass / 55 }
    axles:
      front: { drive: 1, brake: 1 }
      rear: { drive: 1, brake: 1, tyres: { grip: 1.3 } }
    brakes: { pedal: brake_torque / (mass * radius) }
    engine:
      torque: wheel_torque / gearing
      curve: [[0 rpm, 1]]
      launch: 1500 rpm
      redline: redline
      braking: 0.5 m/s2 * mass * radius / gearing
      flywheel: max(mass * radius * radius / 50 / gearing / gearing, 0.0002 kg * 1 m2)
    gearbox:
      ratios: [sqrt(gearing)]
      final_drive: sqrt(gearing)
      reverse: clamp(sqrt(gearing) * reverse_torque / wheel_torque, 0.1, 100)
      efficiency: 1
    aero: { drag_area: mass / 2400 kg * 1.2 m2, downforce_area: 0 m2 }
    assists:
      steering_rate: { at_rest: steering_rate / lock * 1 s, at_speed: steering_rate / lock * 0.5 s, unwind: centring_rate / steering_rate }
