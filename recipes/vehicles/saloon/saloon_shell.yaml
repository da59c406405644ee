# The car's body, glass and doors, placed against the table in `car`.
#
# The bodywork is two lofts, `skin` and `canopy`. Tools hollow them, and then the doors and windows are taken `out_of`
# them, so that each follows the curve of the panel round it.
kind: vehicle
abstract: true

tools:
  skin:
    loft:
      # One side of the section: sill, hollow flank, shoulder crease, top of the door, crown. Each station stretches it.
      half:
        - [88 cm, 0 cm, 3 cm]
        - [94 cm, 14 cm, 5 cm]
        - [91.5 cm, 30 cm, 16 cm]
        - [95 cm, 56 cm, 16 cm]
        - [95 cm, 73 cm, 2 cm]
        - [88 cm, 87 cm, 11 cm]
        - [40 cm, 91 cm, 40 cm]
      bevel: 6 cm
      stations:
        nose:
          along: front_bumper
          up: [underbody + 2 cm, beltline - 26 cm]
          across: [17 cm - half_width, half_width - 17 cm]
          bow: 26 cm
          lean: 3 cm
        bonnet:
          along: bonnet_front
          up: [underbody, beltline - 13 cm]
          across: [1 cm - half_width, half_width - 1 cm]
          bow: 14 cm
        front_wing:
          along: front_axle
          up: [underbody, "max(beltline - 4 cm, lowest_wing)"]
          across: [-half_width, half_width]
          bow: 4 cm
        scuttle: { along: windscreen, up: [underbody, beltline + 2 cm], across: [1 cm - half_width, half_width - 1 cm] }
        waist: { along: b_pillar, up: [underbody, beltline + 3 cm], across: [2 cm - half_width, half_width - 2 cm] }
        haunch:
          along: rear_axle
          up: [underbody, "max(beltline + 5 cm, lowest_wing)"]
          across: [-half_width - 1 cm, half_width + 1 cm]
        deck:
          along: rear_bumper + 40 cm
          up: [underbody + 4 cm, beltline + 5 cm]
          across: [3 cm - half_width - tail_swell, half_width - 3 cm + tail_swell]
          bow: -6 cm
        tail:
          along: rear_bumper
          up: [underbody + 13 cm, beltline + 2 cm]
          across: [13 cm - half_width - tail_swell, half_width - 13 cm + tail_swell]
          bow: -15 cm
          lean: -4 cm
  canopy:
    material: $paint
    loft:
      # Seen from above: windscreen, front pillar, side glass, rear pillar, rear glass.
      half:
        - [98 cm, 32 cm, 40 cm]
        - [80 cm, 79 cm, 13 cm]
        - [-40 cm, 83 cm, 90 cm]
        - [-178 cm, 70 cm, 24 cm]
        - [-200 cm, 28 cm, 30 cm]
      stations:
        buried:
          up: beltline - 8 cm
          along: [rear_deck - 36 cm, windscreen + 36 cm]
          across: [10 cm - half_width, half_width - 10 cm]
        belt:
          up: beltline + 2 cm
          along: [rear_deck - 22 cm, windscreen + 20 cm]
          across: [14 cm - half_width, half_width - 14 cm]
        glass:
          up: glass_top
          along: [rear_glass - 42 cm, screen_top + 22 cm]
          across: [25 cm - half_width, half_width - 25 cm]
        eaves:
          up: roof - 3.5 cm
          along: [rear_glass - 16 cm, screen_top - 2 cm]
          across: [35 cm - half_width, half_width - 35 cm]
        crown: { up: roof, along: [rear_glass + 38 cm, screen_top - 50 cm], across: [-14 cm, 14 cm] }

  # A tool's material lines the hollow that it leaves.
  air: { copy: canopy, grow: -2 cm, material: carpet }
  headlining: { copy: air, material: headlining }
  tub:
    material: carpet
    extrude:
      up: [floor, beltline - 5 cm]
      outline:
        - [windscreen + 28 cm, door_inside]
        - [rear_axle + arch_radius + 3 cm, door_inside]
        - [rear_axle + arch_radius + 3 cm, half_track - 18 cm]
        - [rear_seats - 52 cm, half_track - 18 cm]
        - [rear_seats - 52 cm, 18 cm - half_track]
        - [rear_axle + arch_radius + 3 cm, 18 cm - half_track]
        - [rear_axle + arch_radius + 3 cm, -door_inside]
        - [windscreen + 28 cm, -door_inside]
  front_arch:
    extrude: { across: [half_track + 8 cm, outside], outline: $arch_outline }
    at: { along: front_axle }
    mirror: across
  rear_arch: { copy: front_arch, at: { along: rear_axle - front_axle }, mirror: across }
  front_well:
    material: trim
    extrude: { across: [half_track - 36 cm, half_width - 3.5 cm], outline: $arch_outline } # deep enough to steer in
    at: { along: front_axle, up: well_lift }
    mirror: across
  rear_well:
    material: trim
    extrude: { across: [half_track - 16 cm, half_width - 3.5 cm], outline: $arch_outline }
    at: { along: rear_axle, up: well_lift }
    mirror: across
  # The side windows as one shape, and the glass within its frame.
  daylight:
    extrude:
      across: [half_width - 50 cm, outside]
      outline:
        - [windscreen - 2 cm, beltline - 6 cm]
        - [screen_top - 6 cm, glass_top + 1.5 cm, 18 cm]
        - [rear_glass + 6 cm, glass_top + 1.5 cm, 34 cm]
        - [rear_deck + 26 cm, beltline + 11 cm, 5 cm]
        - [rear_deck + 48 cm, beltline - 6 cm]
  panes: { copy: daylight, grow: -1.5 cm }

parts:
  body:
    copy: skin
    cut: [air, tub, front_well, rear_well, front_arch, rear_arch]
    material: $paint
  roof:
    copy: canopy
    cut: [headlining, skin]
    material: $paint

  # Glass
  windscreen:
    out_of: roof
    extrude: # all that is ahead of the front pillar
      across: [-outside, outside]
      outline:
        - [windscreen + 6 cm, beltline - 6 cm]
        - [screen_top - 6 cm, glass_top + 5.5 cm]
        - [front_axle, glass_top + 5.5 cm]
        - [front_axle, beltline - 6 cm]
    edges: trim
    material: glass
  rear_window:
    out_of: roof
    extrude:
      along: [rear_bumper, rear_glass]
      round: 7 cm
      outline:
        - [half_width - 35 cm, beltline + 8 cm]
        - [half_width - 47 cm, glass_top + 3 cm]
        - [47 cm - half_width, glass_top + 3 cm]
        - [35 cm - half_width, beltline + 8 cm]
    edges: trim
    material: glass
  window_frame: { out_of: roof, copy: daylight, material: gloss_black, edges: trim, mirror: across }
  quarter_light:
    out_of: window_frame
    box: { along: [rear_bumper, c_pillar - 2 cm], up: [dashboard, roof], across: [0, outside] }
    within: panes
    material: glass
    mirror: across

  # Doors: a panel out of the body, a frame out of the side windows, and a pane out of that frame.
  front_door:
    out_of: body
    extrude:
      across: [door_inside - 1 cm, outside]
      outline:
        - [windscreen - 2 cm, roof]
        - [windscreen - 2 cm, beltline - 2 cm]
        - [windscreen + 8 cm, arch, 14 cm]
        - [windscreen + 6 cm, sills, 12 cm]
        - [b_pillar + 8 cm, sills, 4 cm]
        - [b_pillar, arch, 20 cm]
        - [b_pillar, roof]
    gap: shut_line
    edges: trim
    group: front_door
    mirror: across
  front_frame:
    out_of: window_frame
    box: { along: [b_pillar, front_axle], up: [dashboard, roof], across: [0, outside] }
    gap: shut_line
    group: front_door
    mirror: across
  front_window:
    out_of: front_frame
    box: { along: [b_pillar + 5 cm, windscreen - 20 cm], up: [dashboard, roof], across: [0, outside] }
    within: panes
    material: glass
    mirror: across
  rear_door:
    out_of: body
    extrude:
      across: [door_inside - 1 cm, outside]
      outline:
        - [b_pillar - 2 cm, roof]
        - [b_pillar - 2 cm, arch, 20 cm]
        - [b_pillar + 6 cm, sills, 4 cm]
        - [rear_axle + arch_radius + 9 cm, sills, 6 cm]
        - [rear_axle + arch_radius + 5 cm, arch - 8 cm, 16 cm]
        - [c_pillar, arch + 9 cm, 8 cm]
        - [c_pillar, roof]
    gap: shut_line
    edges: trim
    group: rear_door
    mirror: across
  rear_frame:
    out_of: window_frame
    box: { along: [c_pillar, b_pillar - 2 cm], up: [dashboard, roof], across: [0, outside] }
    gap: shut_line
    group: rear_door
    mirror: across
  rear_side_window:
    out_of: rear_frame
    box: { along: [c_pillar + 2 cm, b_pillar - 7 cm], up: [dashboard, roof], across: [0, outside] }
    within: panes
    material: glass
    mirror: across
  front_handle:
    box: { along: [b_pillar + 10 cm, b_pillar + 29 cm], up: $handle_up, across: $handle_across, bevel: 1 cm }
    material: gloss_black
    group: front_door
    mirror: across
  rear_handle:
    box: { along: [c_pillar + 12 cm, c_pillar + 31 cm], up: $handle_up, across: $handle_across, bevel: 1 cm }
    at: { up: 1 cm, across: 1 cm }
    material: gloss_black
    group: rear_door
    mirror: across
  wing_mirror:
    use: wing_mirror
    scale: 0.82
    at: { along: windscreen - 16 cm, up: beltline - 3 cm, across: half_width - 12 cm }
    group: front_door
    mirror: across
