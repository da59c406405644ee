# A panel van, or with `windows` a minibus. Give it a brochure's figures, and any of the `let`s under "Character" in
# `road_body`.
extends: road_body

let:
  length: 5 m
  width: clamp(0.85 m + 0.215 * length, 1.5 m, 2.06 m)
  height: 1.99 m
  wheelbase: 0.61 * length
  mass: length * width * 195 kg/m2
  power: mass * 58 W/kg
  drive: front
  fuel: diesel
  tyres: { match: size_class, 0: 155/70R13, 1: 195/65R15, 2: 215/65R16 }
  size_class: (length >= 3.9 m) + (length >= 4.6 m)
  ground_clearance: 15 cm + size_class * 2 cm

  paint: paint_white
  roundness: 0.6
  screen_rake: lerp(28 deg, 52 deg, roundness)
  windows: false
  doors: 2
  grille: slats
  bumpers: black
  rims: steel

  nose_share: 46%
  cab_forward: lerp(16 cm, 30 cm, roundness)
  floor_depth: clamp(height - 1.72 m, 7 cm, 24 cm)
  highest_seat: 36 cm
  nose_drop: lerp(14 cm, 26 cm, roundness)
  tumblehome: 0.13
  waist_width: half_width - lerp(4.5 cm, 8 cm, roundness)
  rear_taper: 2 cm
  tail_taper: 3 cm
  tail_bow: 3 cm
  rear_bow: 2 cm
  glass_foot: tail + 8 cm
  rear_rake: 0.07
  has_boot_lid: false
  has_rear_seats: (windows or doors > 3) and rear_seats - 60 cm > glass_foot and well_room > 46 cm
  side_glass_back: if(windows, glass_foot + 20 cm, if(doors > 3, rear_seats - 26 cm, front_seats - 30 cm))
  deck_height: beltline + 2.5 cm
  grip: 1
  ride: 1.6 Hz
  bump: 8 cm
  drag: 0.36

limits:
  length: { range: [3.3 m, 7.4 m] }

storage: 48
expansions: 2

tools:
  daylight:
    extrude:
      outline:
        - [scuttle - pillar + (scuttle - screen_top) * 5 cm / glass_height, beltline - 5 cm]
        - [screen_top - pillar, glass_top, 12 cm * soft]
        - [side_glass_back, glass_top, 8 cm * soft]
        - [side_glass_back, beltline - 5 cm]

parts:
  tail_cluster:
    extrude:
      outline:
        - [0.83 * tail_side, tail_lamps + 8 cm]
        - [outside, tail_lamps + 8 cm]
        - [outside, tail_lamps - 22 cm]
        - [0.83 * tail_side, tail_lamps - 22 cm]
  tail_lamp: { if: true, box: { up: [tail_lamps - 11 cm, tail_lamps + 6.5 cm], across: [0.85 * tail_side, outside] } }
  rear_indicator: { if: true, box: { up: [tail_lamps - 20 cm, tail_lamps - 12.5 cm], across: [0.85 * tail_side, outside] } }
  round_tail_lamp: null
  boot: # the lower half of the back doors
    box: { across: [-0.8 * tail_side, 0.8 * tail_side] }
  door_post:
    out_of: rear_window
    box: { along: [rear_bumper, rear_axle], up: [hips, height], across: [-6 cm, 6 cm] }
    material: $paint
  door_seam:
    out_of: door_post
    box: { along: [rear_bumper, rear_axle], up: [hips, height], across: [-4 mm, 4 mm] }
    material: trim
  bulkhead:
    if: 1 - has_rear_seats
    box: { along: [front_seats - 62 cm, front_seats - 59 cm], up: [floor - 1 cm, height], across: [-outside, outside] }
    within: air
    material: carpet
  # A pressing where a minibus has its windows.
  side_panel:
    if: 1 - windows
    let: { front: side_glass_back - 16 cm, back: glass_foot + 22 cm }
    out_of: roof
    extrude:
      across: [shoulder_width - 10 cm, outside]
      round: 6 cm
      outline: [[front, beltline + 9 cm], [front, glass_top - 2 cm], [back, glass_top - 2 cm], [back, beltline + 9 cm]]
    offset: { across: -8 mm }
    mirror: across
  window_post:
    repeat: windows * floor((b_pillar - side_glass_back) / 1.3 m)
    out_of: quarter_light
    box: { along: [-4 cm, 4 cm], up: [hips, height], across: [0, outside] }
    at: { along: "lerp(side_glass_back, if(doors > 3, c_pillar, b_pillar), (index + 1) / (count + 1))" }
    material: gloss_black
    mirror: across
  rubbing_strip:
    out_of: body
    box:
      { along: [rear_axle + arch_radius + 12 cm, rear_axle + arch_radius + 0.3 * wheelbase],
        up: [sills + 8 cm, sills + 14 cm], across: [door_inside + 5 cm, outside] }
    if: doors < 4 and rear_axle + arch_radius + 0.3 * wheelbase < b_pillar
    material: trim
    mirror: across
