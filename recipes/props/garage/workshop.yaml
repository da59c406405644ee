# An open-fronted workshop with a row of bays. Its front is at the origin, facing along.
# It has no floor of its own, so a wheel meets no step on the way in.
kind: prop
let:
  name: GARAGE
  bays: 4
  bay: 7 m
  half_width: bays * bay / 2
  depth: 8 m
  headroom: 4.2 m
  eaves: headroom + 90 cm
  wall: 30 cm
  dado: 1.2 m
  back: -depth + wall # the inside of the back wall

parts:
  back_wall:
    box: { along: [-depth, back], up: [0, headroom], across: [wall - half_width, half_width - wall] }
    material: panel_white
  dado:
    box: { along: [back, back + 3 cm], up: [0, dado], across: [wall - half_width, half_width - wall] }
    material: panel_navy
  end_wall:
    box: { along: [-depth, -60 cm], up: [0, headroom], across: [half_width - wall, half_width] }
    material: brick
    mirror: across
  pillar:
    repeat: { i: bays + 1 }
    box: { along: [-60 cm, 0], up: [0, headroom], across: [-35 cm, 35 cm] }
    at: { across: i * bay - half_width }
    material: brick
  fascia:
    box: { along: [-depth - 10 cm, 15 cm], up: [headroom, eaves], across: [-half_width - 45 cm, half_width + 45 cm] }
    material: panel_navy
  ceiling:
    box: { along: [back, -60 cm], up: [headroom - 5 cm, headroom], across: [wall - half_width, half_width - wall] }
    material: panel_white
  roof:
    box:
      along: [-depth - 20 cm, 30 cm]
      up: [eaves, eaves + 30 cm]
      across: [-half_width - 60 cm, half_width + 60 cm]
      top: { along: [-depth - 50 cm, 80 cm], across: [-half_width - 1 m, half_width + 1 m] }
    material: panel_white
  name:
    text: { text: $name, centre: { up: eaves + 125 cm }, height: 1.9 m, depth: 30 cm }
    material: panel_red

  # In each bay
  shutter: # rolled up
    repeat: { i: bays }
    box: { along: [-40 cm, -30 cm], up: [headroom - 55 cm, headroom], across: [35 cm, bay - 35 cm] }
    at: { across: i * bay - half_width }
    material: shutter
  strip_light:
    repeat: { i: bays }
    box:
      along: [-depth / 2 - 10 cm, -depth / 2 + 10 cm]
      up: [headroom - 12 cm, headroom - 5 cm]
      across: [-1.5 m, 1.5 m]
    at: { across: (i + 0.5) * bay - half_width }
    material: strip_light
    collide: false
  floor_paint:
    repeat: { i: bays }
    extrude:
      up: [-1 cm, 6 mm]
      outline:
        - [back + 1.5 m, -2.4 m]
        - [4.6 m, -2.4 m]
        - [4.6 m, -2.28 m]
        - [back + 1.62 m, -2.28 m]
        - [back + 1.62 m, 2.28 m]
        - [4.6 m, 2.28 m]
        - [4.6 m, 2.4 m]
        - [back + 1.5 m, 2.4 m]
    at: { across: (i + 0.5) * bay - half_width }
    material: panel_yellow
    collide: false
  bench:
    repeat: { i: bays }
    use: workbench
    at: { along: back + 4 cm, across: (i + 0.5) * bay - half_width }
  tyres:
    repeat: { i: bays - 1 }
    use: tyre_stack
    at: { along: back + 60 cm, across: (i + 1) * bay - half_width }

  gyrocopter_label:
    text: { text: GYROCOPTER, centre: { along: 15 cm, up: headroom + 45 cm, across: 1.5 * bay }, height: 45 cm }
    material: lettering
  hover_bike_label:
    text: { text: HOVER BIKE, centre: { along: 15 cm, up: headroom + 45 cm, across: 0.5 * bay }, height: 45 cm }
    material: lettering
  bicycle_label:
    text: { text: BICYCLE, centre: { along: 15 cm, up: headroom + 45 cm, across: -0.5 * bay }, height: 45 cm }
    material: lettering
  motorbike_label:
    text: { text: MOTORBIKE, centre: { along: 15 cm, up: headroom + 45 cm, across: -1.5 * bay }, height: 45 cm }
    material: lettering

lights:
  bay:
    repeat: { i: bays }
    at: { along: -depth / 2, up: headroom - 1 m, across: (i + 0.5) * bay - half_width }
    colour: strip_light
    intensity: 5
    range: 8 m
