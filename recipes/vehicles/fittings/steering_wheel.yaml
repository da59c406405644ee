# A three-spoke wheel on its column. The origin is the middle of the rim, and the driver is behind it.
kind: prop

let:
  radius: 17 cm
  column_length: 24 cm
  ten_to_two: 60 deg # from the top of the rim

parts:
  rim: { torus: { axis: along, radius: radius, tube: 1.6 cm, segments: 32 }, material: trim }
  top_mark:
    out_of: rim
    box: { along: [-3 cm, 3 cm], up: [0, 2 * radius], across: [-8 mm, 8 mm] }
    material: panel_yellow
  side_spoke:
    box: { along: [0, 1.4 cm], up: [-2.2 cm, 1.2 cm], across: [0, radius], bevel: 5 mm }
    material: dark_metal
    mirror: across
  low_spoke: { box: { along: [0, 1.3 cm], up: [-radius, 0], across: [-2 cm, 2 cm], bevel: 5 mm }, material: dark_metal }
  boss: { cylinder: { from: { along: -1.5 cm }, to: { along: 4 cm }, radius: 5.5 cm, bevel: 1.5 cm }, material: trim }
  badge: { cylinder: { from: { along: -1.8 cm }, to: { along: 0 }, radius: 1.6 cm, segments: 12 }, material: alloy }
  column:
    cylinder: { from: { along: 3 cm }, to: { along: column_length }, radius: 3.5 cm, segments: 12 }
    material: trim

# A grip's `up` runs along the rim towards the thumb.
sockets:
  grip:
    at: { up: radius * cos(ten_to_two), across: radius * sin(ten_to_two) }
    turn: { roll: 90 deg - ten_to_two }
    mirror: across
