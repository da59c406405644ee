# A pickup: a cab of two or four doors, and an open bed behind it. Give it a brochure's figures, and any of the `let`s
# under "Character" in `road_body`.
extends: road_body

let:
  length: 5.3 m
  width: clamp(0.35 * length, 1.6 m, 2.05 m)
  height: 1.82 m
  wheelbase: 0.59 * length
  mass: length * width * 210 kg/m2
  power: mass * 72 W/kg
  drive: all
  fuel: diesel
  transmission: automatic
  tyres: { match: size_class, 0: 185/70R14, 1: 225/65R17, 2: 265/65R17 }
  size_class: (height >= 1.64 m) + (height >= 1.76 m)
  ground_clearance: clamp(0.36 * height - 0.33 m, 16 cm, 33 cm)

  roundness: 0.5
  screen_rake: lerp(34 deg, 54 deg, roundness)
  arches: clad
  lamps: square
  grille: tall
  bumpers: chrome
  rims: deep
  tread: all_terrain
  roll_bar: true
  petrol_note: v8

  is_long: length >= 5 m
  nose_share: 42%
  cab_forward: lerp(0 cm, 12 cm, roundness)
  floor_depth: clamp(height - 1.66 m, 7 cm, 16 cm)
  nose_drop: lerp(5 cm, 14 cm, roundness)
  tumblehome: lerp(0.16, 0.3, roundness)
  glass_foot: front_seats - if(doors > 3, 126 cm, 62 cm)
  rear_rake: 0.14
  has_rear_seats: doors > 3 and well_room > 46 cm
  rear_seats: front_seats - 76 cm
  side_glass_back: glass_foot + 18 cm
  has_boot_lid: false
  deck_height: beltline + 2.5 cm
  bed_front: glass_foot - rear_bow - 5 cm
  bed_length: bed_front - tail
  bed_floor: beltline - 46 cm
  front_weight: 56%
  grip: 1
  ride: 1.5 Hz
  bump: 10 cm
  drag: 0.43

limits:
  length: { range: [3.9 m, 6.8 m] }
  bed_length: { range: [80 cm, 4 m], why: "two `doors` leave more room for the bed than four" }

storage: 24
expansions: 2

tools:
  bed:
    material: trim
    box:
      { along: [tail + tail_bow + 9 cm, bed_front - 5 cm], up: [bed_floor, height],
        across: [11 cm - half_width, half_width - 11 cm] }
    cut: wheel_house

parts:
  body: { cut: [air, tub, bed, front_well, rear_well, front_arch, rear_arch] }
  boot: # the tailgate
    box: { along: [rear_bumper - 5 cm, tail + tail_bow + 10 cm], across: [-0.8 * tail_side, 0.8 * tail_side] }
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
  bed_gap:
    out_of: body
    box: { along: [bed_front - 1 cm, bed_front + 1 cm], up: [0, height], across: [-outside, outside] }
    material: trim
  bed_rib:
    repeat: 5
    box:
      { along: [tail + tail_bow + 11 cm, bed_front - 7 cm], up: [bed_floor - 5 mm, bed_floor + 1.5 cm],
        across: [-3 cm, 3 cm] }
    at: { across: (index - 2) * well_room / 2.5 }
    material: trim
  roll_bar:
    if: roll_bar
    let: { foot: half_width - 8 cm, top: glass_top - 2 cm }
    sweep:
      radius: 3.2 cm
      bend: 16 cm
      path:
        - { along: bed_front - 32 cm, up: deck_height - 6 cm, across: foot }
        - { along: bed_front - 10 cm, up: top, across: shoulder_width - 4 cm }
        - { along: bed_front - 10 cm, up: top, across: 4 cm - shoulder_width }
        - { along: bed_front - 32 cm, up: deck_height - 6 cm, across: -foot }
    material: gloss_black
