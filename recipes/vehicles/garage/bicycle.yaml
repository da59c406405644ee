# A diamond-frame bicycle. The frame is tubes between five named joints, so moving a joint moves all that meets there.
kind: vehicle
extends: bicycle_gear

let:
  paint: paint
  radius: 34 cm # of a tyre
  width: 4 cm
  lock: 32 deg
  rake: 18 deg # of the steering, from upright
  seat_angle: 17 deg # of the seat tube, from upright
  crank_arm: 16.5 cm
  pedal_offset: 13 cm # from the centre line

  # Stations and heights
  front_axle: 52.5 cm
  rear_axle: -52.5 cm
  crank: rear_axle + 43 cm
  crank_height: 29 cm
  saddle_height: 90 cm
  saddle: crank - (saddle_height - crank_height) * tan(seat_angle)
  bar: 36 cm
  grips: 104 cm
  lamp: 89 cm
  lens: front_axle - 5 cm

  # Joints
  front_hub: { along: front_axle, up: radius }
  rear_hub: { along: rear_axle, up: radius }
  bracket: { along: crank, up: crank_height }
  seat_lug: { along: crank - 48 cm * sin(seat_angle), up: crank_height + 48 cm * cos(seat_angle) }
  head_foot: { along: front_axle - 46 cm * sin(rake), up: radius + 46 cm * cos(rake) }
  head_top: { along: front_axle - 57 cm * sin(rake), up: radius + 57 cm * cos(rake) }

  # The cranks are drawn level, the left one forward.
  left_spindle: { along: crank + crank_arm, up: crank_height, across: pedal_offset }
  right_spindle: { along: crank - crank_arm, up: crank_height, across: -pedal_offset }
  chain_line: -5.5 cm

table:
  up: [crank_height, radius, saddle_height, grips]
  along: [front_axle, bar, crank, saddle, rear_axle]

sound: freewheel
sounds: { horn: bell, impact: impact }
brake_lights: [tail_lamp]
headlights: { sockets: [headlight], glow: [head_lamp], intensity: 30, range: 20 m }
paint: $paint
lockable: true
portable: true
food: { lasts: 30 min, under_turbo: 6 min }

wheels:
  front: { hub: $front_hub, radius: radius, width: width, lock: lock, bump: 4 cm }
  rear: { hub: $rear_hub, radius: radius, width: width, bump: 4 cm }

groups:
  handlebar: { pivot: $front_hub, steer: { axis: { along: -sin(rake), up: cos(rake) }, lock: lock } }
  crank: { pivot: $bracket, spin: { axis: across } }
  # A pedal turns on its own spindle, so that a foot can stay level as the crank goes round.
  pedal_left: { parent: crank, pivot: $left_spindle, spin: { axis: across } }
  pedal_right: { parent: crank, pivot: $right_spindle, spin: { axis: across } }

seats:
  driver:
    role: driver
    hips: { along: saddle - 1 cm, up: saddle_height + 7 cm }
    recline: -6 deg
    hands: { at: { along: bar, up: grips }, apart: 52 cm, roll: 90 deg, pitch: -20 deg, group: handlebar }
    feet: [foot_left, foot_right]

sockets:
  foot_left:
    at: { along: crank + crank_arm, up: crank_height + 1 cm, across: pedal_offset }
    turn: { pitch: -10 deg }
    group: pedal_left
  foot_right:
    at: { along: crank - crank_arm, up: crank_height + 1 cm, across: -pedal_offset }
    turn: { pitch: -10 deg }
    group: pedal_right
  headlight: { at: { along: lens + 3 cm, up: lamp }, group: handlebar }

# Narrow and high, so that nothing touches the road at 40 degrees of lean.
colliders:
  frame:
    box:
      along: [rear_axle - radius + 4 cm, front_axle + radius - 4 cm]
      up: [radius + 2 cm, saddle_height]
      across: [-10 cm, 10 cm]

tools:
  pedal: { box: { along: [-4 cm, 4 cm], up: [-1 cm, 1 cm], across: [-5 cm, 5 cm], bevel: 5 mm }, material: trim }

parts:
  front_wheel:
    use: wire_wheel
    with: { radius: radius, width: width, hub: 2.4 cm, flange: 3.5 cm, wire: 1.6 mm }
    at: $front_hub
    group: wheel_front
  rear_wheel:
    use: wire_wheel
    with: { radius: radius, width: width, hub: 2.4 cm, flange: 3.5 cm, wire: 1.6 mm }
    at: $rear_hub
    group: wheel_rear

  # Frame
  head_tube: { capsule: { from: $head_foot, to: $head_top, radius: 2.6 cm, segments: 12 }, material: $paint }
  top_tube: { cylinder: { from: $seat_lug, to: $head_top, radius: 1.8 cm, segments: 12 }, material: $paint }
  down_tube: { cylinder: { from: $bracket, to: $head_foot, radius: 2.3 cm, segments: 12 }, material: $paint }
  seat_tube: { capsule: { from: $bracket, to: $seat_lug, radius: 1.9 cm, segments: 12 }, material: $paint }
  band:
    repeat: 2
    out_of: down_tube
    box: { along: [0, 4 cm], up: [-10 cm, 10 cm], across: [-5 cm, 5 cm] }
    turn: { pitch: 45 deg }
    at: { along: crank + 30 cm + index * 5 cm, up: crank_height + 30 cm + index * 5 cm }
    material: paint_white
  stays:
    sweep:
      radius: 1 cm
      bend: 2 cm
      path:
        - { along: crank, up: crank_height, across: 3 cm }
        - { along: rear_axle - 2 cm, up: radius, across: 6.8 cm }
        - { along: saddle + 2 cm, up: saddle_height - 20 cm, across: 3.2 cm }
        - $seat_lug
    material: $paint
    mirror: across
  seat_post:
    cylinder: { from: $seat_lug, to: { along: saddle, up: saddle_height - 2 cm }, radius: 1.3 cm, segments: 10 }
    material: alloy
  saddle:
    loft:
      round: 3 cm
      bevel: 1 cm
      stations:
        nose: { along: 16 cm, up: [-3.5 cm, -5 mm], across: [-1.8 cm, 1.8 cm] }
        waist: { along: 3 cm, up: [-4.5 cm, -5 mm], across: [-4 cm, 4 cm] }
        seat: { along: -7 cm, up: [-4.5 cm, 0], across: [-9 cm, 9 cm] }
        end: { along: -12 cm, up: [-3 cm, 1 cm], across: [-7 cm, 7 cm] }
    at: { along: saddle, up: saddle_height }
    material: leather
  tail_lamp:
    box:
      along: [saddle - 3 cm, saddle + 2 cm]
      up: [saddle_height - 12 cm, saddle_height - 7 cm]
      across: [-2.5 cm, 2.5 cm]
      bevel: 1 cm
    material: tail_lamp
  bottle:
    lathe:
      profile: [[3.4 cm, 16 cm, 1 cm], [3.4 cm, 32 cm, 1 cm], [1.2 cm, 34 cm], [1.2 cm, 37 cm]]
      centre: { along: 5 cm }
      segments: 12
    turn: { pitch: seat_angle }
    at: $bracket
    material: panel_white

  # Drive
  axle:
    cylinder: { from: { across: -8 cm }, to: { across: 8 cm }, radius: 1.6 cm, segments: 10 }
    at: $bracket
    material: dark_metal
    group: crank
  crank_arm:
    repeat: 2
    box: { along: [-2 cm, crank_arm + 1.5 cm], up: [-1.4 cm, 1.4 cm], across: [7 cm, 8.4 cm], bevel: 5 mm }
    turn: { yaw: index * 180 deg }
    at: $bracket
    material: alloy
    group: crank
  chainring:
    torus: { centre: { across: chain_line }, axis: across, radius: 8.6 cm, tube: 7 mm }
    at: $bracket
    material: alloy
    group: crank
  spider:
    box: { along: [0, 8.6 cm], up: [-8 mm, 8 mm], across: [chain_line - 3 mm, chain_line + 3 mm] }
    at: $bracket
    ring: { count: 5, axis: across, about: $bracket }
    material: alloy
    group: crank
  sprocket:
    cylinder: { from: { across: chain_line - 3 mm }, to: { across: -3 cm }, radius: 4 cm, segments: 14 }
    at: $rear_hub
    material: dark_metal
    group: wheel_rear
  chain:
    repeat: 2
    let: { side: 2 * index - 1 }
    cylinder:
      from: { along: crank, up: crank_height + side * 9 cm, across: chain_line }
      to: { along: rear_axle, up: radius + side * 4 cm, across: chain_line }
      radius: 5 mm
      segments: 4
    material: iron
  left_pedal: { copy: pedal, at: $left_spindle, group: pedal_left }
  right_pedal: { copy: pedal, at: $right_spindle, group: pedal_right }

  # What steers. The linter turns a tyre alone, so the fork that turns with it has `allow`.
  fork:
    sweep:
      radius: 1.2 cm
      taper: 1.4
      bend: 4 cm
      path: [{ up: -1 cm, across: 5 cm }, { up: 42 cm, across: 5 cm }, { up: 43.5 cm }]
    turn: { pitch: rake }
    at: $front_hub
    material: $paint
    group: handlebar
    mirror: across
    allow: [tyre]
  stem:
    sweep:
      radius: 1.4 cm
      bend: 3 cm
      path:
        - $head_top
        - { along: front_axle - 68 cm * sin(rake), up: radius + 68 cm * cos(rake) }
        - { along: bar + 5 cm, up: grips - 2 cm }
    material: alloy
    group: handlebar
  handlebar:
    sweep:
      radius: 1.1 cm
      bend: 4 cm
      path:
        - { along: bar + 4 cm, up: grips - 2 cm }
        - { along: bar + 4 cm, up: grips - 2 cm, across: 7 cm }
        - { along: bar, up: grips, across: 14 cm }
        - { along: bar, up: grips, across: 22 cm }
    material: alloy
    group: handlebar
    mirror: across
  controls: { use: bar_end, at: { along: bar, up: grips, across: 26 cm }, group: handlebar, mirror: across }
  bell:
    lathe: { profile: [[2.8 cm, 0], [2.8 cm, 2.8 cm, 2.4 cm], [0, 2.8 cm]], segments: 14 }
    at: { along: bar + 1 cm, up: grips + 5 mm, across: 13 cm }
    material: chrome
    group: handlebar
  lamp_shell:
    lathe: { axis: along, profile: [[1 cm, -13 cm], [1 cm, -8 cm], [4.2 cm, -5 cm, 3 cm], [4.2 cm, 0]], segments: 16 }
    at: { along: lens, up: lamp }
    material: chrome
    group: handlebar
  headlamp:
    sphere: { centre: { along: lens, up: lamp }, radius: { along: 1.4 cm, up: 3.6 cm, across: 3.6 cm }, segments: 12 }
    material: head_lamp
    group: handlebar
