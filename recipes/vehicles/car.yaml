# A four-door sports saloon. Everything is placed against one table of heights and one of stations, so the parts
# meet by construction: raise `beltline` and the bonnet, doors, glass, mirrors and lamps rise with it.
#
# This file has the table and what the game needs. The parts are in the three recipes under saloon/.
kind: vehicle
extends: [sports_gear, saloon_shell, saloon_trim, saloon_cabin]

let:
  paint: paint
  skirts: gloss_black

  # Heights
  road: -17 cm
  underbody: 0 cm
  floor: 10 cm
  sills: 24 cm
  hips: 38 cm
  tyre_top: 61 cm
  # An arch at 62 cm would leave the tyre 1 cm to rise. So the line is 3 cm higher, and behind its lip the well is
  # hollowed further still, for all of `bump`.
  arch: 65 cm
  dashboard: 78 cm
  beltline: 88 cm
  glass_top: roof - 10 cm
  roof: 128 cm

  # Stations
  front_bumper: 250 cm
  bonnet_front: front_bumper - 36 cm
  front_axle: 158 cm
  windscreen: 76 cm # its base, at the pillars; the middle bows forward
  b_pillar: -30 cm
  rear_glass: -100 cm # where the roof starts to fall into it: the rear riders' heads are under this line
  rear_axle: -140 cm
  rear_deck: max(-180 cm, rear_bumper + 50 cm) # a short tail pushes it forward, to leave room for a boot lid
  rear_bumper: -246 cm

  half_width: 95 cm
  tyre_width: 27 cm
  bump: 8 cm
  flare: 4 cm
  shut_line: 5 mm

  # What follows from the table
  tyre_radius: (tyre_top - road) / 2
  hub: road + tyre_radius
  arch_radius: arch - hub
  well_top: tyre_top + bump + 1 cm
  well_lift: well_top - arch
  lowest_wing: well_top + 13 cm # under a low beltline, the wings swell to cover the wells
  # A tail that is too short to taper behind the wells stays wider by this much.
  tail_swell: clamp(rear_bumper + 50 cm - (rear_axle - arch_radius), 0 cm, 20 cm) / 4
  half_track: half_width - 4 cm - tyre_width / 2
  door_inside: half_width - 18 cm
  outside: half_width + 10 cm
  screen_top: windscreen - 62 cm
  c_pillar: rear_axle + 30 cm
  front_seats: b_pillar + 24 cm
  pedals: front_seats + 92 cm
  front_recline: 16 deg
  rear_seats: rear_axle + 52 cm
  seat_offset: 38 cm
  headlamps: beltline - 31 cm
  grille_foot: sills + 4 cm
  grille_height: headlamps - 4 cm - grille_foot
  tail_lamps: beltline - 14 cm
  handle_up: [beltline - 12 cm, beltline - 9 cm]
  handle_across: [half_width - 7 cm, half_width - 1 cm]
  # An arch comes down both sides of its tyre, through the sill.
  arch_outline:
    - [-arch_radius, road]
    - [-arch_radius, arch, arch_radius]
    - [arch_radius, arch, arch_radius]
    - [arch_radius, road]

ground: road
# The lines that the three-view drawing shows.
table:
  up: [road, underbody, floor, sills, hips, tyre_top, arch, dashboard, beltline, glass_top, roof]
  along: [front_bumper, bonnet_front, front_axle, windscreen, b_pillar, rear_glass, rear_axle, rear_deck, rear_bumper]

sound: straight_six
sounds: { door: door, horn: horn, impact: impact }
brake_lights: [tail_lamp]
headlights: { sockets: [headlight_left, headlight_right], glow: [head_lamp] }
paint: $paint
storage: 6
lockable: true
water: { depth: 40 cm, drag: 1 }
effects:
  left_flame: { effect: exhaust_flame, when: overrun, socket: exhaust_left }
  right_flame: { effect: exhaust_flame, when: overrun, socket: exhaust_right }
  sparks: { effect: sparks, when: scrape }

wheels:
  front:
    hub: { along: front_axle, up: hub, across: half_track }
    radius: tyre_radius
    width: tyre_width
    lock: 33 deg
    bump: bump
    tyre: rubber
    rim: { material: alloy, inside: trim, disc: dark_metal, radius: tyre_radius * 0.72, spokes: 5, split: true }
    mirror: across
  rear:
    hub: { along: rear_axle, up: hub, across: half_track }
    radius: tyre_radius
    width: tyre_width
    bump: bump
    tyre: rubber
    rim: { material: alloy, inside: trim, disc: dark_metal, radius: tyre_radius * 0.72, spokes: 5, split: true }
    mirror: across

groups:
  front_door:
    pivot: { along: windscreen + 8 cm, up: hips, across: half_width - 1 cm }
    hinge: { axis: up, range: [0 deg, -62 deg] }
    mirror: across
  rear_door:
    pivot: { along: b_pillar - 2 cm, up: hips, across: half_width - 1 cm }
    hinge: { axis: up, range: [0 deg, -62 deg] }
    mirror: across
  steering_wheel:
    pivot: { along: front_seats + 52 cm, up: hips + 34 cm, across: seat_offset }
    steer: { axis: { along: -1, up: 0.364 }, lock: 100 deg } # up the column, which rises at 20 degrees

seats:
  driver:
    role: driver
    hips: { along: front_seats, up: hips, across: seat_offset }
    recline: front_recline
    adjust: # set for each rider, from 155 to 195 cm
      slide: [-10 cm, 23 cm]
      height: [-8 cm, 8 cm]
      recline: [-6 deg, 12 deg]
      reach: [-4 cm, 16 cm]
      group: front_seat
    door: front_door
    hands: steering_wheel
    feet: { at: { along: pedals, up: floor + 12 cm, across: seat_offset }, apart: 20 cm, pitch: 45 deg }
  passenger:
    hips: { along: front_seats, up: hips, across: -seat_offset }
    recline: front_recline
    adjust: { slide: [-14 cm, 18 cm], height: [-8 cm, 6 cm], recline: [-6 deg, 12 deg], group: front_seat }
    door: front_door
    feet: { at: { along: front_seats + 82 cm, up: floor + 10 cm, across: -seat_offset }, apart: 22 cm, pitch: 30 deg }
  rear:
    hips: { along: rear_seats, up: hips - 4 cm, across: seat_offset - 4 cm }
    adjust: { slide: [0, 10 cm], height: [-5 cm, 0], recline: [0, 8 deg], group: rear_seat }
    door: rear_door
    feet: { at: { along: rear_seats + 72 cm, up: floor, across: seat_offset - 2 cm }, apart: 22 cm }
    mirror: across

sockets:
  headlight: { at: { along: front_bumper, up: headlamps, across: 65 cm }, turn: { pitch: -3 deg }, mirror: across }
  exhaust: { at: { along: rear_bumper, up: sills + 1 cm, across: 50 cm }, turn: { yaw: 180 deg }, mirror: across }

colliders:
  # The nose and the tail stop short of the underbody, so that they clear the foot of a ramp.
  belly: { around: [body], along: [rear_axle, front_axle] }
  nose: { around: [body, bonnet, front_bumper], along: [front_axle, front_bumper], up: [floor, roof] }
  tail: { around: [body, boot, rear_bumper], along: [rear_bumper, rear_axle], up: [floor + 2 cm, roof] }
  cabin: { around: [roof] }
