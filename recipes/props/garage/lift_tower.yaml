# The shaft that `lift_platform` rides in, and a parking deck ahead of it at each upper floor.
# The origin is the middle of the shaft. The way in is from behind, on the ground.
kind: prop
let:
  storey: 4 m
  floors: 2 # above the ground
  platform_end: 3.5 m
  platform_side: 2.2 m
  platform_top: 6 cm
  clearance: 10 cm
  post: 30 cm
  slab: 35 cm
  deck_length: 12 m
  deck_side: 4.5 m

  end: platform_end + clearance
  side: platform_side + clearance
  deck_start: platform_end + 3 cm
  deck_end: deck_start + deck_length
  top: (floors + 1) * storey

parts:
  # Shaft
  post:
    box: { along: [end - post, end], up: [0, top], across: [side, side + post] }
    material: panel_red
    mirror: [across, along]
  side_beam:
    repeat: { i: floors }
    box: { along: [post - end, end - post], up: [-slab, 0], across: [side + 3 cm, side + post - 3 cm] }
    at: { up: (i + 1) * storey + platform_top }
    material: panel_red
    mirror: across
  back_beam:
    repeat: { i: floors }
    box: { along: [-end - 20 cm, -end], up: [-slab, 0], across: [-side - post, side + post] }
    at: { up: (i + 1) * storey + platform_top }
    material: panel_yellow
  brace:
    repeat: { i: floors, way: 2 }
    cylinder:
      from: { along: (2 * way - 1) * (end - post / 2), up: 0 }
      to: { along: (1 - 2 * way) * (end - post / 2), up: storey }
      radius: 5 cm
      segments: 6
    at: { up: (i + 1) * storey, across: side + post - 6 cm }
    material: rail
    mirror: across
    collide: false
  shaft_rail:
    repeat: { i: floors }
    use: railing
    with: { length: 2 * (end - post) }
    at: { along: post - end, up: (i + 1) * storey + platform_top, across: side + 9 cm }
    mirror: across
  back_rail:
    repeat: { i: floors }
    use: railing
    with: { length: 2 * side }
    turn: { yaw: 90 deg }
    at: { along: -end - 10 cm, up: (i + 1) * storey + platform_top, across: -side }
  winch_house:
    box:
      along: [-end - 20 cm, end + 20 cm]
      up: [top, top + 1.6 m]
      across: [-side - 50 cm, side + 50 cm]
      bevel: 6 cm
    material: panel_navy
  end_name:
    text: { text: LIFT, centre: { along: end + 20 cm, up: top + 80 cm }, height: 1 m, depth: 4 cm }
    material: lettering
    mirror: along
  side_name:
    text: { text: LIFT, centre: { up: top + 80 cm, across: side + 50 cm }, height: 1 m, depth: 4 cm, facing: left }
    material: lettering
    mirror: across

  # Decks
  deck:
    repeat: { i: floors }
    box: { along: [deck_start, deck_end], up: [-slab, 0], across: [-deck_side, deck_side] }
    at: { up: (i + 1) * storey + platform_top }
    material: concrete
  column:
    repeat: { i: 2 }
    box: { along: [-20 cm, 20 cm], up: [0, floors * storey - 10 cm], across: [deck_side - 60 cm, deck_side - 20 cm] }
    at: { along: "lerp(deck_start + 60 cm, deck_end - 60 cm, i)" }
    material: concrete
    mirror: across
  side_rail:
    repeat: { i: floors }
    use: railing
    with: { length: deck_length - 30 cm }
    at: { along: deck_start + 15 cm, up: (i + 1) * storey + platform_top, across: deck_side - 8 cm }
    mirror: across
  end_rail:
    repeat: { i: floors }
    use: railing
    with: { length: 2 * deck_side }
    turn: { yaw: 90 deg }
    at: { along: deck_end - 8 cm, up: (i + 1) * storey + platform_top, across: -deck_side }
  shoulder_rail:
    repeat: { i: floors }
    use: railing
    with: { length: deck_side - side - post }
    turn: { yaw: 90 deg }
    at: { along: deck_start + 8 cm, up: (i + 1) * storey + platform_top, across: side + post }
    mirror: across
  bay_line:
    repeat: { i: floors }
    box: { along: [deck_end - 6 m, deck_end - 50 cm], up: [0, 6 mm], across: [1.35 m, 1.47 m] }
    at: { up: (i + 1) * storey + platform_top }
    material: line_white
    mirror: across
    collide: false
