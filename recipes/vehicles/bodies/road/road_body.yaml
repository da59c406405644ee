# What `hatchback`, `coupe`, `pickup` and `van` share: a table that turns a brochure's figures into heights and
# stations, and what the game needs. The parts are in the three recipes beside this one.
#
# Heights are from the road, and stations from midway between the axles.
kind: vehicle
abstract: true
extends: [brochure_gear, road_shell, road_trim, road_cabin, race_liveries]

let:
  # The brochure. `brochure_gear` has the rest: mass, power, torque, redline, drive, fuel and transmission.
  length: 4.2 m
  width: 1.79 m # without the mirrors
  height: 1.45 m
  wheelbase: 0.62 * length
  tyres: 205/55R16
  ground_clearance: 15 cm

  # Character
  paint: paint
  roundness: 0.8 # 0 is folded from card, as in 1980, and 1 is a pebble
  roof_line: hatch
  screen_rake: lerp(46 deg, 60 deg, roundness) - boxiness * 22 deg # from upright
  front_overhang: clamp(nose_share * (length - wheelbase), least_overhang, length - wheelbase - least_overhang)
  doors: $usual_doors
  usual_doors: { match: is_long, 0: 2, 1: 4 }
  is_long: wheelbase >= 2.35 m
  arches: round
  roof_kind: { match: roof_line, wagon: estate, saloon: notchback, sedan: notchback, else: $roof_line }
  is_modern: roundness >= 0.5
  lamps: $usual_lamps
  grille: $usual_grille
  bumpers: $usual_bumpers
  spoiler: none
  rims: spokes
  tread: road
  usual_lamps: { match: is_modern, 0: square, 1: slim }
  usual_grille: { match: energy, electric: none, else: { match: is_modern, 0: slats, 1: mouth } }
  usual_bumpers: { match: is_modern, 0: black, 1: painted }
  engine_note: { match: energy, petrol: $petrol_note, diesel: turbo_diesel, electric: electric_motor }

  # What each body sets for itself
  petrol_note: four
  weight_height: min(0.35 * height, 0.82 * half_track / grip) # so that it slides before it tips
  nose_share: 55%
  cab_forward: lerp(-4 cm, 14 cm, roundness) # of the windscreen's foot, from the pedals
  setback: 0 cm # of the pedals, from the front wheel wells
  floor_depth: 7 cm
  highest_seat: 30 cm
  nose_drop: lerp(11 cm, 25 cm, roundness)
  boxiness: clamp((height / width - 0.92) / 0.28, 0, 1) # a car that is tall for its width has upright glass
  # How far the side glass leans in, for each metre that it rises.
  tumblehome: lerp(0.24, 0.36, roundness) * (1 - 0.6 * boxiness)
  glass_foot:
    { match: roof_kind, hatch: tail + 17 cm, estate: tail + 14 cm, fastback: tail + 32 cm, notchback: boot_front }
  rear_rake: { match: roof_kind, hatch: 0.8, estate: 0.32, fastback: 2.5, notchback: 1.5 }
  cabin_back: max(glass_foot + 14 cm, if(has_rear_seats, rear_seats, front_seats - 16 cm) - 50 cm)
  side_glass_back: glass_foot + if(roof_kind is estate, 17 cm, lerp(26 cm, 44 cm, roundness))
  has_rear_seats: rear_seats - 36 cm > roof_end and rear_seats - 52 cm > glass_foot and well_room > 46 cm

  # Wheels
  radius: tyre_radius(tyres)
  tyre_width: tyre_width(tyres)
  tyre_diameter: 2 * radius
  rim_share: rim_radius(tyres) / radius
  arch_radius: radius + 4.5 cm
  arch: radius + arch_radius
  well_top: tyre_diameter + bump + 1 cm
  flare: { match: arches, round: 1 cm, square: 1.5 cm, flared: 4 cm, clad: 2.5 cm }
  half_width: width / 2 - flare
  half_track: half_width - 3.5 cm - tyre_width / 2
  well_room: half_track - tyre_width / 2 - 6 cm # from the centre line to the rear wells
  least_overhang: arch_radius + 10 cm

  # Heights
  underbody: ground_clearance
  floor: underbody + floor_depth
  sills: floor + 9 cm
  lowest_hips: max(floor + 13 cm, underbody + 20 cm)
  hips: clamp(height - 98 cm, lowest_hips, floor + highest_seat)
  beltline: min(max(hips + lerp(43 cm, 50 cm, roundness), well_top + 9 cm), height - 33 cm)
  wing_top: underbody + (well_top + 1 cm - underbody) / 0.86 # the section's crease must clear the wells
  nose_top: max(beltline - nose_drop, tyre_diameter - 4 cm)
  glass_top: min(height - lerp(7.5 cm, 10 cm, roundness), beltline + 60 cm)
  glass_height: glass_top - beltline
  bumper_top: lerp(underbody, nose_top, 0.58)

  # Stations
  front_axle: wheelbase / 2
  rear_axle: -wheelbase / 2
  front_bumper: front_axle + front_overhang
  rear_bumper: front_bumper - length
  bumper_depth: if(bumpers is painted, 0 cm, 5 cm)
  nose: front_bumper - bumper_depth
  tail: rear_bumper + bumper_depth
  nose_bow: min(lerp(4 cm, 25 cm, roundness), 0.6 * (nose - front_axle - arch_radius) - 1.5 cm)
  tail_bow: min(lerp(3 cm, 13 cm, roundness), 0.5 * (rear_axle - arch_radius - tail))
  pedals: front_axle - arch_radius - 21 cm - setback
  front_seats: pedals - sqrt((93 cm) ^ 2 - (hips - floor - 12 cm) ^ 2)
  rear_seats: front_seats - 78 cm
  scuttle: pedals + cab_forward # the windscreen's foot, at the pillars
  screen_top: max(scuttle - glass_height * tan(screen_rake), front_seats + 24 cm)
  boot_front: min(tail + 70 cm, front_seats - 95 cm)
  roof_end: min(glass_foot + glass_height * rear_rake * (1 - 0.6 * boxiness), front_seats - 48 cm)
  # A rear door that was narrower at its foot than it is thick would swing into its own jamb.
  b_pillar:
    max(if(doors > 3, max(front_seats - 22 cm, rear_axle + arch_radius + 38 cm), front_seats - 38 cm),
      side_glass_back + 4 cm)
  c_pillar: max(rear_seats - 22 cm, rear_axle + 14 cm, side_glass_back + 4 cm)
  door_front: min(scuttle + 6 cm, front_axle - arch_radius - 9 cm)

  door_inside: half_width - 15 cm
  outside: half_width + 12 cm
  seat_side: min(25 cm, (door_inside - 6 cm) / 2)
  seat_offset: min(door_inside - seat_side - 1 cm, 0.22 * width)
  # A high seat is upright, and so is one that has the rear wheels close behind it.
  recline:
    lerp(23 deg, 14 deg, clamp(max(hips - floor - 13 cm, rear_axle + arch_radius + 34 cm - front_seats) / 20 cm, 0, 1))
  rear_hips: max(hips - 3 cm, lowest_hips)
  rear_offset: min(seat_offset - 2 cm, well_room - 22 cm)
  shut_line: 5 mm

  # For `race_liveries`
  door_middle: { along: (door_front + b_pillar) / 2, up: "lerp(sills, beltline, 0.46)" }
  number_height: min(0.74 * (beltline - sills), 42 cm)
  bonnet_middle: { along: "lerp(scuttle + 25 cm, nose, 0.45)" }

limits:
  roundness: { range: [0, 1] }
  doors: { one_of: [2, 3, 4, 5] }
  roof_line: { one_of: [hatch, estate, fastback, notchback, wagon, saloon, sedan] }
  arches: { one_of: [round, square, flared, clad] }
  lamps: { one_of: [round, twin, square, slim] }
  grille: { one_of: [slats, mouth, tall, none] }
  bumpers: { one_of: [painted, black, chrome] }
  spoiler: { one_of: [none, lip, wing] }
  screen_rake: { range: [15 deg, 70 deg] }
  length: { range: [2.9 m, 7.5 m] }
  width: { range: [1.38 m, 2.25 m] }
  tyre_diameter: { range: [46 cm, 96 cm] }
  tyre_width: { range: [12 cm, "min(36 cm, 0.19 * width)"] }
  rim_share: { range: [0.35, 0.87], why: "that is the rim's share of the tyre's diameter" }
  ground_clearance: { range: [9 cm, 35 cm] }
  wheelbase:
    range: ["max(2 m, front_axle - front_seats + arch_radius + 26 cm)", length - 2 * least_overhang]
    why: the body must cover both axles' tyres, and have room for a seat between them
  front_overhang: { range: [least_overhang, length - wheelbase - least_overhang], why: the tail must cover its tyres too }
  height:
    range: ["max(lowest_hips + 82 cm, well_top + 38 cm)", "min(1.6 * width, 3 m)"]
    why: the roof must clear the driver's head and the wheels, which a lower `ground_clearance` or smaller `tyres` help

ground: 0
table:
  up: [underbody, floor, sills, hips, arch, beltline, glass_top, height]
  along: [front_bumper, front_axle, scuttle, b_pillar, roof_end, glass_foot, rear_axle, rear_bumper]

sound: $engine_note
sounds: { door: door, horn: horn, impact: impact }
brake_lights: [tail_lamp]
headlights: { sockets: [headlight_left, headlight_right], glow: [head_lamp] }
paint: $paint
storage: 6
expansions: 1
lockable: true
keypad: true
water: { depth: radius + 7 cm, drag: 1 }
effects:
  sparks: { effect: sparks, when: scrape }

wheels:
  front:
    hub: { along: front_axle, up: radius, across: half_track }
    radius: radius
    width: tyre_width
    lock: 33 deg
    bump: bump
    tyre: rubber
    tread: $tread
    rim: { style: $rims, material: alloy, inside: trim, disc: dark_metal, radius: rim_radius(tyres) }
    mirror: across
  rear:
    hub: { along: rear_axle, up: radius, across: half_track }
    radius: radius
    width: tyre_width
    bump: bump
    tyre: rubber
    tread: $tread
    rim: { style: $rims, material: alloy, inside: trim, disc: dark_metal, radius: rim_radius(tyres) }
    mirror: across

groups:
  front_door:
    pivot: { along: door_front, up: hips, across: half_width }
    hinge: { axis: up, range: [0 deg, -62 deg] }
    mirror: across
  rear_door:
    if: doors > 3
    # Inside the pillar, so that the thick trailing edge of a short door clears its jamb.
    pivot: { along: b_pillar + 5 cm, up: hips, across: half_width - 6 cm }
    hinge: { axis: up, range: [0 deg, -62 deg] }
    mirror: across

seats:
  driver:
    role: driver
    hips: { along: front_seats, up: hips, across: seat_offset }
    recline: recline
    adjust:
      { slide: [-10 cm, 23 cm], height: [-5 cm, 8 cm], recline: [-6 deg, 12 deg], reach: [-4 cm, 16 cm], group: front_seat }
    door: front_door
    hands: steering_wheel
    feet: { at: { along: pedals, up: floor + 12 cm, across: seat_offset }, apart: 20 cm, pitch: 45 deg }
  passenger:
    hips: { along: front_seats, up: hips, across: -seat_offset }
    recline: recline
    adjust: { slide: [-10 cm, 18 cm], height: [-5 cm, 6 cm], recline: [-6 deg, 12 deg], group: front_seat }
    door: front_door
    feet: { at: { along: pedals - 10 cm, up: floor + 9 cm, across: -seat_offset }, apart: 22 cm, pitch: 30 deg }
  rear:
    if: has_rear_seats
    let: { door: { match: doors, 2: front_door, 3: front_door, else: rear_door } }
    hips: { along: rear_seats, up: rear_hips, across: rear_offset }
    adjust: { slide: [0, 10 cm], height: [-5 cm, 0], recline: [0, 8 deg], group: rear_seat }
    door: $door
    feet: { at: { along: rear_seats + 70 cm, up: floor, across: rear_offset }, apart: 22 cm }
    mirror: across

sockets:
  headlight: { at: { along: nose, up: headlamps, across: lamp_middle }, turn: { pitch: -3 deg }, mirror: across }
  exhaust: { at: { along: rear_bumper, up: exhaust_height, across: exhaust_offset }, turn: { yaw: 180 deg } }

colliders:
  # The nose and the tail stop short of the underbody, so that they clear the foot of a ramp.
  belly: { around: [body], along: [rear_axle, front_axle], up: ["max(underbody, bump + 4 cm)", beltline] }
  nose: { around: [body, bonnet, front_bumper], along: [front_axle, front_bumper], up: [underbody + 10 cm, height] }
  tail: { around: [body, rear_bumper], along: [rear_bumper, rear_axle], up: [underbody + 12 cm, height] }
  cabin: { around: [roof] }
