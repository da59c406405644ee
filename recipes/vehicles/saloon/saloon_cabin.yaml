# What is inside the car, placed against the table in `car`.
kind: vehicle
abstract: true

# Each seat moves as one, to suit its rider.
groups:
  front_seat: { pivot: { along: front_seats, up: hips, across: seat_offset }, mirror: across }
  rear_seat: { pivot: { along: rear_seats, up: hips - 4 cm, across: seat_offset - 4 cm }, mirror: across }

parts:
  dashboard:
    extrude:
      across: [2 cm - door_inside, door_inside - 2 cm]
      bevel: 1.5 cm
      outline:
        - [front_seats + 66 cm, dashboard, 4 cm]
        - [windscreen + 2 cm, beltline - 4 cm, 6 cm]
        - [windscreen + 16 cm, beltline - 6 cm]
        - [windscreen + 16 cm, hips + 20 cm]
        - [front_seats + 72 cm, hips + 22 cm, 5 cm]
    material: trim
  instruments:
    use: instruments
    at: { along: front_seats + 67 cm, up: dashboard + 1 cm, across: seat_offset }
  screen:
    box: { along: [0, 1.5 cm], up: [0, 13 cm], across: [-13 cm, 13 cm], bevel: 6 mm }
    turn: { pitch: -12 deg }
    at: { along: front_seats + 65 cm, up: dashboard - 7 cm }
    material: display
  screen_title:
    text: { text: SPORT, centre: { along: -1 mm, up: 8 cm }, height: 3.5 cm, depth: 2 mm, facing: back }
    turn: { pitch: -12 deg }
    at: { along: front_seats + 65 cm, up: dashboard - 7 cm }
    material: head_lamp
  screen_bar:
    repeat: 7
    box: { along: [-1 mm, 1 mm], up: [2.5 cm, 4 cm], across: [(index - 3.4) * 3 cm, (index - 2.6) * 3 cm] }
    turn: { pitch: -12 deg }
    at: { along: front_seats + 65 cm, up: dashboard - 7 cm }
    material: tail_lamp
  console:
    extrude:
      across: [-11 cm, 11 cm]
      bevel: 2 cm
      outline:
        - [b_pillar - 4 cm, floor - 1 cm]
        - [b_pillar - 2 cm, hips + 10 cm, 5 cm]
        - [front_seats + 14 cm, hips + 10 cm, 5 cm]
        - [front_seats + 22 cm, hips + 4 cm, 4 cm]
        - [front_seats + 56 cm, hips + 6 cm, 12 cm]
        - [front_seats + 74 cm, dashboard - 10 cm]
        - [windscreen + 20 cm, dashboard - 10 cm]
        - [windscreen + 20 cm, floor - 1 cm]
    material: trim
  gear_lever:
    capsule:
      from: { along: front_seats + 38 cm, up: hips + 4 cm }
      to: { along: front_seats + 36 cm, up: hips + 15 cm }
      radius: 1 cm
      tip: 2.4 cm
      segments: 12
    material: alloy
  wheel:
    use: steering_wheel
    with: { column_length: 36 cm } # still in the dashboard with the wheel pulled out
    turn: { pitch: -20 deg }
    at: { along: front_seats + 52 cm, up: hips + 34 cm, across: seat_offset }
    group: steering_wheel
  pedal: { use: foot_pedals, at: { along: pedals, up: floor + 12 cm, across: seat_offset } }
  toe_board:
    wedge:
      along: [pedals - 11 cm, pedals + 23 cm]
      up: [floor - 1 cm, floor + 34 cm]
      across: [11 cm, door_inside - 2 cm]
    material: carpet
  front_seat:
    use: bucket_seat
    with: { drop: 21 cm, recline: { pitch: front_recline } }
    at: { along: front_seats, up: hips, across: seat_offset }
    group: front_seat
    mirror: across
  front_seat_base:
    box:
      along: [front_seats - 10 cm, front_seats + 24 cm]
      up: [floor - 1 cm, hips - 17 cm]
      across: [seat_offset - 17 cm, seat_offset + 17 cm]
    material: trim
    mirror: across
  rear_seat:
    use: bucket_seat
    with: { drop: hips - floor - 4 cm, side: 24 cm }
    at: { along: rear_seats, up: hips - 4 cm, across: seat_offset - 4 cm }
    group: rear_seat
    mirror: across
  armrest:
    box:
      along: [front_seats, front_seats + 50 cm]
      up: [hips + 16 cm, hips + 22 cm]
      across: [door_inside - 5 cm, door_inside + 1 cm]
      bevel: 2 cm
    material: leather
    group: front_door
    mirror: across
