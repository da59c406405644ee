# What is inside a road vehicle, placed against the table in `road_body`.
kind: vehicle
abstract: true

let:
  upholstery: fabric
  dashboard: min(hips + 40 cm, beltline - 5 cm)
  dash_face: pedals - 26 cm
  console_side: min(seat_offset - seat_side - 5 mm, 12 cm)
  wheel_centre: { along: dash_face - 14 cm, up: hips + 34 cm, across: seat_offset }

groups:
  steering_wheel:
    pivot: $wheel_centre
    steer: { axis: { along: -1, up: 0.364 }, lock: 100 deg } # up the column, which rises at 20 degrees
  # Each seat moves as one, to suit its rider.
  front_seat: { pivot: { along: front_seats, up: hips, across: seat_offset }, mirror: across }
  rear_seat: { if: has_rear_seats, pivot: { along: rear_seats, up: rear_hips, across: rear_offset }, mirror: across }

parts:
  dashboard:
    extrude:
      across: [2 cm - door_inside, door_inside - 2 cm]
      bevel: 1.5 cm
      outline:
        - [dash_face, dashboard, 4 cm * soft]
        - ["max(scuttle - 6 cm, dash_face + 10 cm)", beltline - 3 cm, 6 cm]
        - [scuttle + 0.6 * screen_bow - 4 cm, beltline - 7 cm]
        - [scuttle + 0.6 * screen_bow - 4 cm, hips + 20 cm]
        - [dash_face + 6 cm, hips + 22 cm, 5 cm * soft]
    material: trim
  instruments:
    let: { first: { match: energy, electric: D, else: 1 }, top: redline }
    use: instruments
    with: { redline: top, first_gear: $first }
    at: { along: dash_face - 8 mm, up: hips + 40 cm, across: seat_offset }
  screen:
    box: { along: [0, 7 cm], up: [0, "if(is_modern, 13 cm, 5 cm)"], across: [-10 cm, 10 cm], bevel: 6 mm }
    turn: { pitch: -12 deg }
    at: { along: dash_face - 3.5 cm, up: dashboard - 9 cm }
    material: trim
  display:
    out_of: screen
    box: { along: [-1 cm, 3 mm], up: [1 cm, "if(is_modern, 12 cm, 4 cm)"], across: [-9 cm, 9 cm] }
    turn: { pitch: -12 deg }
    at: { along: dash_face - 3.5 cm, up: dashboard - 9 cm }
    material: display
  air_vent:
    repeat: 2
    box:
      { along: [dash_face + 2 mm, dash_face + 6 cm], up: [dashboard - 8 cm, dashboard - 3.5 cm], across: [-6 cm, 6 cm],
        bevel: 5 mm }
    at: { across: "lerp(-19 cm, 11 cm - door_inside, index)" }
    material: dark_metal
  console:
    extrude:
      across: [-console_side, console_side]
      bevel: 1.5 cm
      outline:
        - [front_seats - 18 cm, floor - 1 cm]
        - [front_seats - 16 cm, hips + 8 cm, 5 cm]
        - [front_seats + 14 cm, hips + 8 cm, 5 cm]
        - [front_seats + 22 cm, hips + 2 cm, 4 cm]
        - [dash_face - 8 cm, hips + 4 cm, 12 cm]
        - [dash_face + 9 cm, hips + 24 cm]
        - [pedals + 12 cm, hips + 24 cm]
        - [pedals + 12 cm, floor - 1 cm]
    material: trim
  gear_lever:
    if: energy is not electric
    capsule:
      from: { along: front_seats + 38 cm, up: hips + 2 cm }
      to: { along: front_seats + 36 cm, up: hips + 14 cm }
      radius: 1 cm
      tip: 2.4 cm
      segments: 12
    material: alloy
  wheel:
    use: steering_wheel
    with: { column_length: 36 cm } # still in the dashboard with the wheel pulled out
    turn: { pitch: -20 deg }
    at: $wheel_centre
    group: steering_wheel
  toe_board:
    wedge:
      { along: [pedals - 11 cm, pedals + 18 cm], up: [floor - 1 cm, floor + 28 cm],
        across: [console_side + 5 mm, door_inside - 2 cm] }
    material: carpet
  pedal: { use: foot_pedals, at: { along: pedals, up: floor + 12 cm, across: seat_offset } }
  front_seat:
    let: { lean: recline }
    use: bucket_seat
    with:
      { drop: "clamp(hips - floor + 5 mm, 16.5 cm, 20 cm)", side: seat_side, cover: $upholstery, recline: { pitch: lean } }
    at: { along: front_seats, up: hips, across: seat_offset }
    group: front_seat
    mirror: across
  front_seat_base:
    if: hips - floor > 19 cm
    box:
      { along: [front_seats - 10 cm, front_seats + 22 cm], up: [floor - 1 cm, hips - 17 cm],
        across: [seat_offset - 13 cm, seat_offset + 13 cm] }
    material: trim
    mirror: across
  rear_seat:
    if: has_rear_seats
    use: bucket_seat
    with: { drop: "max(rear_hips - floor + 5 mm, 16.5 cm)", side: "min(rear_offset - 3 mm, 24 cm)", cover: $upholstery }
    at: { along: rear_seats, up: rear_hips, across: rear_offset }
    group: rear_seat
    mirror: across
  armrest:
    box:
      { along: [front_seats, front_seats + 46 cm], up: [hips + 16 cm, hips + 21 cm],
        across: [door_inside - 4 cm, door_inside + 1 cm], bevel: 1.5 cm }
    material: $upholstery
    group: front_door
    mirror: across
