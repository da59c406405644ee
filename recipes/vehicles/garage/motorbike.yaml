# A V-twin scrambler for two. All that steers is drawn upright over the front hub, and then leant back by `rake`.
kind: vehicle
extends: bike_gear

let:
  paint: paint
  oval: 1 m # a rounding larger than any section, which makes it an ellipse
  radius: 32 cm # of a tyre
  bump: 10 cm
  lock: 32 deg
  rake: 24 deg

  # Heights
  sump: 28 cm
  pegs: 36 cm
  crank: 42 cm
  guard: 2 * radius + bump + 1 cm
  seat_rail: guard + 2 cm
  saddle: seat_rail + 8 cm
  hips: saddle + 9 cm
  lamp: 94 cm
  grips: 112 cm

  # Stations
  front_axle: 72.5 cm
  engine: 5 cm
  swing_pivot: -24 cm
  rider: -25 cm
  pillion: -64 cm
  rear_axle: -72.5 cm
  tail: -92 cm

  # Up the fork from the front hub
  low_yoke: 56 cm
  top_yoke: 73 cm
  fork_offset: 10.5 cm # from the centre line

  front_hub: { along: front_axle, up: radius }
  rear_hub: { along: rear_axle, up: radius }
  raked: { pitch: rake }
  head: front_axle - top_yoke * sin(rake) # the top of the steering head
  head_height: radius + top_yoke * cos(rake)
  bar: head - 12 cm
  lens: head + 22 cm

table:
  up: [sump, pegs, seat_rail, hips, grips]
  along: [front_axle, head, engine, rider, pillion, rear_axle, tail]

sound: v_twin
sounds: { horn: bike_horn, impact: impact }
brake_lights: [tail_lamp]
headlights: { sockets: [headlight], glow: [head_lamp] }
paint: $paint
fuel: { capacity: 12 l, range: 40 km, start: 60% } # a short range, so that the pumps get some use
damage: { from: 4 m/s, wrecked_by: 40 m/s }
storage: 2
lockable: true
portable: true
effects:
  flame: { effect: exhaust_flame, when: overrun, socket: exhaust }
  sparks: { effect: sparks, when: scrape }

wheels:
  front: { hub: $front_hub, radius: radius, width: 11 cm, lock: lock, bump: bump }
  rear: { hub: $rear_hub, radius: radius, width: 14 cm, bump: bump }

groups:
  handlebar: { pivot: $front_hub, steer: { axis: { along: -sin(rake), up: cos(rake) }, lock: lock } }

seats:
  driver:
    role: driver
    hips: { along: rider, up: hips }
    recline: 0 deg
    hands: { at: { along: bar, up: grips }, apart: 64 cm, roll: 90 deg, pitch: -15 deg, group: handlebar }
    feet: { at: { along: engine - 10 cm, up: pegs + 1.5 cm }, apart: 52 cm, yaw: 8 deg, pitch: -8 deg }
  pillion:
    hips: { along: pillion, up: hips + 5 cm }
    recline: 0 deg
    feet: { at: { along: pillion + 18 cm, up: pegs + 15.5 cm }, apart: 56 cm, yaw: 10 deg, pitch: -12 deg }

sockets:
  headlight: { at: { along: lens + 4 cm, up: lamp }, group: handlebar }
  exhaust: { at: { along: tail, up: pegs + 10 cm, across: -18 cm }, turn: { yaw: 180 deg } }

# Narrow and high, so that nothing touches the road at 40 degrees of lean.
colliders:
  middle: { box: { along: [rider - 10 cm, head], up: [sump + 2 cm, head_height], across: [-17 cm, 17 cm] } }
  nose: { box: { along: [head, front_axle + radius - 4 cm], up: [pegs + 4 cm, head_height], across: [-11 cm, 11 cm] } }
  tail:
    box: { along: [rear_axle - radius + 4 cm, rider - 10 cm], up: [pegs + 4 cm, saddle], across: [-13 cm, 13 cm] }

tools:
  # Drawn upright over the crank, for both cylinders to copy.
  barrel: { cylinder: { from: { up: 6 cm }, to: { up: 29 cm }, radius: 5.5 cm, segments: 12 }, material: iron }

parts:
  front_wheel: { use: wire_wheel, with: { radius: radius, width: 11 cm }, at: $front_hub, group: wheel_front }
  rear_wheel: { use: wire_wheel, with: { radius: radius, width: 14 cm, hub: 8 cm }, at: $rear_hub, group: wheel_rear }
  brake_disc:
    lathe: { axis: across, ring: true, profile: [[5 cm, 4.4 cm], [14 cm, 4.4 cm], [14 cm, 5 cm], [5 cm, 5 cm]] }
    at: $front_hub
    material: dark_metal
    group: wheel_front

  # Frame
  steering_head:
    cylinder: { from: { up: low_yoke }, to: { up: top_yoke }, radius: 3.2 cm, segments: 12 }
    turn: $raked
    at: $front_hub
    material: gloss_black
  cradle:
    sweep:
      radius: 1.7 cm
      bend: 8 cm
      path:
        - { along: head + 4 cm, up: head_height - 12 cm, across: 1 cm }
        - { along: engine + 23 cm, up: sump + 1 cm, across: 9 cm }
        - { along: swing_pivot, up: sump + 1 cm, across: 11 cm }
        - { along: swing_pivot - 2 cm, up: seat_rail - 6 cm, across: 11 cm }
        - { along: head + 1 cm, up: head_height - 6 cm, across: 1 cm }
    material: gloss_black
    mirror: across
  subframe:
    sweep:
      radius: 1.4 cm
      bend: 4 cm
      path:
        - { along: swing_pivot, up: crank + 4 cm, across: 11 cm }
        - { along: rear_axle + 8 cm, up: seat_rail - 1 cm, across: 12 cm }
        - { along: tail + 4 cm, up: seat_rail + 3 cm, across: 11 cm }
    material: gloss_black
    mirror: across
  swing_arm:
    cylinder:
      from: { along: swing_pivot, up: crank - 3 cm, across: 11 cm }
      to: { along: rear_axle - 4 cm, up: radius, across: 11 cm }
      radius: 2.8 cm
      tip: 2 cm
      segments: 8
    material: alloy
    mirror: across
  damper:
    cylinder: { from: { up: 0 }, to: { up: 46 cm }, radius: 1.3 cm, segments: 8 }
    turn: { pitch: -18 deg }
    at: { along: rear_axle + 2 cm, up: radius, across: 13 cm }
    material: chrome
    mirror: across
  spring:
    repeat: 8
    torus: { centre: { up: 15 cm + index * 3.2 cm }, radius: 2.3 cm, tube: 8 mm, segments: 8 }
    turn: { pitch: -18 deg }
    at: { along: rear_axle + 2 cm, up: radius, across: 13 cm }
    material: panel_yellow
    mirror: across
  peg:
    cylinder: { from: { across: 8 cm }, to: { across: 32 cm }, radius: 1.5 cm, segments: 8 }
    at: { along: engine - 10 cm, up: pegs }
    material: rubber
    mirror: across
  pillion_peg:
    sweep:
      radius: 1.3 cm
      bend: 3 cm
      path:
        - { along: pillion + 22 cm, up: pegs + 24 cm, across: 11.5 cm }
        - { along: pillion + 18 cm, up: pegs + 14 cm, across: 18 cm }
        - { along: pillion + 18 cm, up: pegs + 14 cm, across: 33 cm }
    material: rubber
    mirror: across

  # Engine. Its cylinders lean apart about the crank.
  crankcase:
    box:
      along: [swing_pivot + 1 cm, engine + 18 cm]
      up: [sump + 1 cm, crank + 9 cm]
      across: [-12 cm, 12 cm]
      bevel: 7 cm
    material: dark_metal
  side_cover:
    repeat: 2
    cylinder:
      from: { across: -16 cm }
      to: { across: 16 cm }
      radius: 9 cm - index * 2.5 cm
      bevel: 2 cm
      segments: 18
    at: { along: engine + 2 cm - index * 18 cm, up: crank - 1 cm }
    material: alloy
  cylinder: { repeat: 2, copy: barrel, turn: { pitch: (index - 0.5) * 50 deg }, at: { along: engine, up: crank } }
  fin:
    repeat: { pot: 2, step: 6 }
    cylinder:
      from: { up: 14 cm + step * 2.3 cm }
      to: { up: 15 cm + step * 2.3 cm }
      radius: 7 cm + step * 4 mm
      segments: 14
    turn: { pitch: (pot - 0.5) * 50 deg }
    at: { along: engine, up: crank }
    material: alloy
  rocker_cover:
    repeat: 2
    box: { along: [-7.5 cm, 7.5 cm], up: [27.5 cm, 34 cm], across: [-8 cm, 8 cm], bevel: 2.5 cm }
    turn: { pitch: (index - 0.5) * 50 deg }
    at: { along: engine, up: crank }
    material: chrome
  air_filter:
    cylinder: { from: { across: -14 cm }, to: { across: 14 cm }, radius: 6 cm, bevel: 2 cm, segments: 16 }
    at: { along: engine, up: crank + 23 cm }
    material: gloss_black
  header:
    sweep:
      radius: 2.2 cm
      bend: 10 cm
      path:
        - { along: engine + 13 cm, up: crank + 23 cm, across: -5 cm }
        - { along: engine + 27 cm, up: crank + 16 cm, across: -16 cm }
        - { along: engine + 20 cm, up: sump + 2 cm, across: -17 cm }
        - { along: swing_pivot - 6 cm, up: sump + 2 cm, across: -18 cm }
        - { along: swing_pivot - 20 cm, up: sump + 6 cm, across: -18 cm }
    material: chrome
  silencer:
    cylinder:
      from: { along: swing_pivot - 18 cm, up: sump + 5.5 cm, across: -18 cm }
      to: { along: tail, up: pegs + 10 cm, across: -18 cm }
      radius: 3 cm
      tip: 5.2 cm
      bevel: 1.5 cm
      segments: 14
    material: chrome

  # Bodywork
  tank:
    loft:
      half: [[14 cm, 0, 4 cm], [17 cm, 12 cm, 9 cm], [9 cm, 24 cm, 9 cm]]
      bevel: 3 cm
      stations:
        nose: { along: head - 5 cm, up: [seat_rail + 6 cm, head_height - 1 cm], across: [-9 cm, 9 cm] }
        belly: { along: head - 22 cm, up: [seat_rail - 1 cm, head_height + 3 cm], across: [-17 cm, 17 cm] }
        knees: { along: engine - 3 cm, up: [seat_rail - 2 cm, head_height - 2 cm], across: [-14 cm, 14 cm] }
        waist: { along: rider + 13 cm, up: [seat_rail - 2 cm, saddle + 3 cm], across: [-9 cm, 9 cm] }
    material: $paint
  tank_stripe:
    out_of: tank
    box: { along: [rider, head], up: [saddle, grips], across: [1.5 cm, 4.5 cm] }
    material: paint_white
    mirror: across
  filler_cap:
    cylinder: { from: { up: head_height }, to: { up: head_height + 4.5 cm }, radius: 3.5 cm, bevel: 8 mm, segments: 14 }
    at: { along: head - 22 cm }
    material: chrome
  side_panel:
    extrude:
      across: [-13.5 cm, 13.5 cm]
      bevel: 2 cm
      round: 4 cm
      outline:
        - [rider + 9 cm, seat_rail]
        - [rider + 5 cm, crank + 13 cm]
        - [rider - 8 cm, crank + 13 cm]
        - [rider - 22 cm, seat_rail]
    material: $paint
  saddle:
    loft:
      round: 5 cm
      bevel: 2.5 cm
      stations:
        nose: { along: rider + 17 cm, up: [seat_rail - 1 cm, saddle + 2 cm], across: [-8 cm, 8 cm] }
        seat: { along: rider - 4 cm, up: [seat_rail - 1 cm, saddle], across: [-14 cm, 14 cm] }
        step: { along: pillion + 12 cm, up: [seat_rail - 1 cm, saddle + 5 cm], across: [-14 cm, 14 cm] }
        end: { along: tail + 8 cm, up: [seat_rail + 1 cm, saddle + 6 cm], across: [-12 cm, 12 cm] }
    material: leather
  rear_guard:
    loft:
      round: oval
      bevel: 1 cm
      stations:
        root: { along: rear_axle, up: [seat_rail - 2 cm, saddle], across: [-10 cm, 10 cm] }
        crown: { along: tail, up: [seat_rail - 1 cm, saddle + 1 cm], across: [-10 cm, 10 cm] }
        tip: { along: tail - 16 cm, up: [seat_rail - 3 cm, seat_rail + 1 cm], across: [-6 cm, 6 cm] }
    material: $paint
  tail_lamp:
    box:
      along: [tail - 13 cm, tail - 3 cm]
      up: [seat_rail + 2 cm, saddle + 1.5 cm]
      across: [-5.5 cm, 5.5 cm]
      bevel: 2 cm
    material: tail_lamp

  # What steers. The linter turns a tyre alone, so the fork that turns with it has `allow`.
  fork:
    lathe:
      centre: { across: fork_offset }
      segments: 12
      profile: [[2.7 cm, -3 cm], [2.7 cm, 30 cm], [1.9 cm, 31 cm], [1.9 cm, top_yoke + 2 cm]]
    turn: $raked
    at: $front_hub
    material: chrome
    group: handlebar
    mirror: across
    allow: [tyre]
  gaiter:
    repeat: 6
    torus:
      centre: { up: low_yoke - 4 cm - index * 2.6 cm, across: fork_offset }
      radius: 2 cm
      tube: 1.3 cm
      segments: 8
    turn: $raked
    at: $front_hub
    material: rubber
    group: handlebar
    mirror: across
  yoke:
    repeat: 2
    box:
      along: [-4 cm, 4 cm]
      up: [-1.5 cm, 1.5 cm]
      across: [-fork_offset - 3.5 cm, fork_offset + 3.5 cm]
      bevel: 1.2 cm
    turn: $raked
    let: { height: "lerp(low_yoke, top_yoke, index)" }
    at: { along: front_axle - height * sin(rake), up: radius + height * cos(rake) }
    material: gloss_black
    group: handlebar
  front_guard: # high, to clear the tyre at full bump
    loft:
      round: oval
      bevel: 5 mm
      stations:
        tip: { along: front_axle + 24 cm, up: [guard - 2 cm, guard], across: [-4 cm, 4 cm] }
        crown: { along: front_axle, up: [guard + 1 cm, guard + 7 cm], across: [-8 cm, 8 cm] }
        yoke: { along: front_axle - 22 cm, up: [guard - 1 cm, guard + 6 cm], across: [-8 cm, 8 cm] }
        flap: { along: front_axle - 35 cm, up: [guard - 10 cm, guard - 7 cm], across: [-6 cm, 6 cm] }
    material: $paint
    group: handlebar
  lamp_shell:
    lathe: { axis: along, profile: [[2 cm, -17 cm], [9.5 cm, -13 cm, 7 cm], [9.5 cm, 0], [8 cm, 0]] }
    at: { along: lens, up: lamp }
    material: chrome
    group: handlebar
  headlamp:
    sphere: { centre: { along: lens, up: lamp }, radius: { along: 2.5 cm, up: 8.2 cm, across: 8.2 cm }, segments: 16 }
    material: head_lamp
    group: handlebar
  handlebar:
    sweep:
      radius: 1.2 cm
      bend: 5 cm
      path:
        - { along: head, up: head_height + 2 cm }
        - { along: head, up: head_height + 2 cm, across: 9 cm }
        - { along: bar + 2 cm, up: grips, across: 18 cm }
        - { along: bar, up: grips, across: 28 cm }
    material: chrome
    group: handlebar
    mirror: across
  controls:
    use: bar_end
    at: { along: bar, up: grips, across: 32 cm }
    group: handlebar
    mirror: across
  mirror_stalk:
    cylinder:
      from: { along: bar + 1 cm, up: grips, across: 22 cm }
      to: { along: bar + 6 cm, up: grips + 15 cm, across: 30 cm }
      radius: 5 mm
      segments: 6
    material: chrome
    group: handlebar
    mirror: across
  mirror:
    sphere:
      centre: { along: bar + 6 cm, up: grips + 18 cm, across: 31 cm }
      radius: { along: 1.2 cm, up: 4 cm, across: 5 cm }
      segments: 14
    material: chrome
    group: handlebar
    mirror: across
  clock:
    cylinder: { from: { up: -4 cm }, to: { up: 3 cm }, radius: 5.5 cm, bevel: 1 cm, segments: 16 }
    turn: { pitch: 40 deg }
    at: { along: head + 7 cm, up: head_height + 6 cm }
    material: gloss_black
    group: handlebar
  dial:
    cylinder: { from: { up: 2 cm }, to: { up: 3.2 cm }, radius: 4.3 cm, segments: 16 }
    turn: { pitch: 40 deg }
    at: { along: head + 7 cm, up: head_height + 6 cm }
    material: display
    group: handlebar
