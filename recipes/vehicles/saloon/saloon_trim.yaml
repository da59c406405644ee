# The car's skirts, lamps, grilles and shut lines, placed against the table in `car`. Nearly all are pieces taken
# `out_of` the body of `saloon_shell`, then repainted, sunk or left with a gap round them.
kind: vehicle
abstract: true

parts:
  # Skirts and flanks. The skirts come first, so that the flares stop at them.
  sill:
    out_of: body
    box: { along: [rear_axle, front_axle], up: [road, floor - 1 cm], across: [door_inside + 3 cm, outside] }
    offset: { across: 2 cm }
    material: $skirts
    mirror: across
  splitter:
    out_of: body
    box: { along: [front_axle, front_bumper + 5 cm], up: [road, floor - 3 cm], across: [-outside, outside] }
    offset: { along: 3 cm }
    material: $skirts
  diffuser:
    out_of: body
    extrude:
      along: [rear_bumper - 5 cm, rear_axle]
      outline:
        - [outside, road]
        - [outside, floor + 3 cm]
        - [76 cm, floor + 5 cm, 4 cm]
        - [64 cm, hips, 5 cm]
        - [-64 cm, hips, 5 cm]
        - [-76 cm, floor + 5 cm, 4 cm]
        - [-outside, floor + 3 cm]
        - [-outside, road]
    edges: trim
    material: trim
  undertray:
    out_of: body
    box: { along: [rear_axle, front_axle], up: [road, underbody + 2 cm], across: [-outside, outside] }
    material: trim
  front_flare: { out_of: body, copy: front_arch, grow: flare, offset: { across: 1 cm }, edges: trim, mirror: across }
  rear_flare: { out_of: body, copy: rear_arch, grow: flare, offset: { across: 1 cm }, edges: trim, mirror: across }
  vent:
    out_of: body
    extrude:
      across: [door_inside + 8 cm, outside]
      round: 1 cm
      outline:
        - [windscreen + 13 cm, arch - 8 cm]
        - [windscreen + 34 cm, arch - 8 cm]
        - [windscreen + 28 cm, arch - 15 cm]
        - [windscreen + 13 cm, arch - 12 cm]
    offset: { across: -1.5 cm }
    edges: trim
    material: gloss_black
    mirror: across

  # Nose
  headlamp:
    out_of: body
    hull:
      points:
        - { along: front_bumper + 5 cm, up: headlamps - 7 cm, across: 48 cm }
        - { along: front_bumper + 5 cm, up: headlamps + 1 cm, across: 43 cm }
        - { along: bonnet_front + 6 cm, up: headlamps - 7 cm, across: 48 cm }
        - { along: bonnet_front + 6 cm, up: headlamps + 5 cm, across: 43 cm }
        - { along: front_bumper + 5 cm, up: headlamps - 5 cm, across: outside }
        - { along: front_bumper + 5 cm, up: headlamps + 4 cm, across: outside }
        - { along: bonnet_front + 2 cm, up: headlamps - 4 cm, across: outside }
        - { along: bonnet_front - 14 cm, up: headlamps + 9 cm, across: outside }
    material: gloss_black
    mirror: across
  running_light:
    out_of: headlamp
    extrude:
      along: [bonnet_front, front_bumper + 5 cm]
      outline:
        - [48 cm, headlamps - 1 cm]
        - [51 cm, headlamps - 5.5 cm]
        - [80 cm, headlamps - 3.5 cm]
        - [85 cm, headlamps + 3 cm]
        - [82 cm, headlamps + 3 cm]
        - [78.5 cm, headlamps - 2 cm]
        - [52.5 cm, headlamps - 4 cm]
        - [50.5 cm, headlamps - 1 cm]
    material: head_lamp
    mirror: across
  main_beam:
    repeat: 2
    out_of: headlamp
    box: { along: [bonnet_front, front_bumper], up: [headlamps - 1.5 cm, headlamps + 2 cm], across: [55 cm, 63 cm] }
    at: { across: index * 11 cm }
    material: head_lamp
    mirror: across
  grille:
    out_of: body
    extrude:
      along: [front_bumper - 16 cm, front_bumper + 5 cm]
      round: 3 cm
      outline:
        - [36 cm, grille_foot + grille_height]
        - [44 cm, grille_foot + grille_height * 0.56]
        - [33 cm, grille_foot]
        - [-33 cm, grille_foot]
        - [-44 cm, grille_foot + grille_height * 0.56]
        - [-36 cm, grille_foot + grille_height]
    offset: { along: -3 cm }
    edges: gloss_black
    material: trim
  grille_bar:
    repeat: { bar: 4 }
    out_of: grille
    box:
      along: [front_bumper - 14 cm, front_bumper]
      up: [-5 mm, 5 mm]
      across: [-50 cm, 50 cm]
    at: { up: grille_foot + grille_height * (bar + 1) / 5 }
    offset: { along: 2 cm }
    material: dark_metal
  intake:
    out_of: body
    extrude:
      along: [front_bumper - 18 cm, front_bumper + 5 cm]
      round: 2 cm
      outline: [[35 cm, sills - 1 cm], [46 cm, floor], [-46 cm, floor], [-35 cm, sills - 1 cm]]
    offset: { along: -4 cm }
    edges: trim
    material: trim
  brake_duct:
    out_of: body
    extrude:
      along: [bonnet_front + 2 cm, front_bumper]
      round: 2 cm
      outline:
        - [54 cm, floor + 1 cm]
        - [72 cm, floor + 1 cm]
        - [73 cm, hips + 2 cm]
        - [58 cm, hips - 4 cm]
        - [46 cm, sills]
    offset: { along: -4 cm }
    edges: gloss_black
    material: trim
    mirror: across
  front_bumper:
    out_of: body
    box:
      along: [front_axle + arch_radius - 4 cm, front_bumper + 5 cm]
      up: [road, headlamps]
      across: [-outside, outside]
    gap: shut_line
    edges: trim
  bonnet:
    out_of: body
    extrude:
      up: [headlamps + 2 cm, roof]
      outline:
        - [windscreen + 33 cm, 0]
        - [windscreen + 30 cm, 45 cm, 30 cm]
        - [windscreen + 14 cm, 72 cm, 3 cm]
        - [bonnet_front - 10 cm, 62 cm, 30 cm]
        - [front_bumper - 16 cm, 38 cm, 8 cm]
        - [front_bumper - 10 cm, 0, 30 cm]
        - [front_bumper - 16 cm, -38 cm, 8 cm]
        - [bonnet_front - 10 cm, -62 cm, 30 cm]
        - [windscreen + 14 cm, -72 cm, 3 cm]
        - [windscreen + 30 cm, -45 cm, 30 cm]
    gap: shut_line
    edges: trim

  # Tail
  tail_panel:
    out_of: body
    extrude:
      across: [-outside, outside]
      outline:
        - [rear_bumper - 10 cm, tail_lamps - 7 cm]
        - [rear_bumper + 24 cm, tail_lamps - 6 cm, 6 cm]
        - [rear_bumper + 46 cm, tail_lamps + 5 cm]
        - [rear_bumper - 10 cm, tail_lamps + 5 cm]
    material: gloss_black
  light_bar:
    out_of: tail_panel
    box:
      along: [rear_bumper - 5 cm, rear_bumper + 38 cm]
      up: [tail_lamps + 1.5 cm, tail_lamps + 3.5 cm]
      across: [-outside, outside]
    material: tail_lamp
  tail_lamp:
    out_of: tail_panel
    extrude:
      along: [rear_bumper - 5 cm, rear_bumper + 24 cm]
      outline:
        - [42 cm, tail_lamps]
        - [47 cm, tail_lamps - 4.5 cm]
        - [outside, tail_lamps - 3.5 cm]
        - [outside, tail_lamps]
    material: tail_lamp
    mirror: across
  fin:
    repeat: 2
    extrude:
      across: [-6 mm, 6 mm]
      outline:
        - [rear_bumper + 3 cm, sills + 4 cm]
        - [rear_bumper + 1 cm, floor + 3 cm]
        - [rear_bumper + 45 cm, underbody + 4 cm]
    at: { across: 9 cm + index * 18 cm }
    material: gloss_black
    mirror: across
  reflector:
    out_of: body
    box: { along: [rear_bumper - 5 cm, rear_bumper + 20 cm], up: [hips + 3 cm, hips + 5 cm], across: [48 cm, 72 cm] }
    material: tail_lamp
    mirror: across
  plate_recess:
    out_of: body
    extrude:
      along: [rear_bumper - 5 cm, rear_bumper + 16 cm]
      round: 2 cm
      outline:
        - [40 cm, tail_lamps - 6 cm]
        - [31 cm, tail_lamps - 22 cm]
        - [-31 cm, tail_lamps - 22 cm]
        - [-40 cm, tail_lamps - 6 cm]
    offset: { along: 2.5 cm }
  rear_bumper:
    out_of: body
    box:
      along: [rear_bumper - 5 cm, rear_axle - arch_radius + 12 cm]
      up: [road, hips + 12 cm]
      across: [-outside, outside]
    gap: shut_line
    edges: trim
  boot:
    out_of: body
    box: { along: [rear_bumper - 5 cm, rear_deck - 26 cm], up: [hips + 12 cm, roof], across: [-56 cm, 56 cm] }
    gap: shut_line
    edges: trim
  exhaust:
    repeat: 2
    lathe:
      centre: { along: rear_bumper + 3 cm + index * 2 cm, up: sills + 1 cm, across: 44 cm + index * 11 cm }
      axis: along
      ring: true
      profile: [[4 cm, 0], [4.8 cm, 0], [4.8 cm, 20 cm], [4 cm, 20 cm]]
      segments: 16
    material: alloy
    mirror: across
  number_plate:
    box:
      along: [rear_bumper + 3.5 cm, rear_bumper + 8 cm]
      up: [tail_lamps - 19 cm, tail_lamps - 9 cm]
      across: [-24 cm, 24 cm]
    material: panel_white
  registration:
    text:
      text: PADDOCK
      centre: { along: rear_bumper + 3.5 cm, up: tail_lamps - 14 cm }
      height: 6 cm
      depth: 2 mm
      facing: back
    material: trim
  spoiler:
    loft:
      # A duck's tail, seen from the side. Its foot is sunk in the boot lid.
      outline: [[0, 0], [-22 cm, 0, 1 cm], [-27 cm, 9 cm, 1 cm], [-14 cm, 6 cm, 10 cm]]
      bevel: 1 cm
      stations:
        right:
          across: -68 cm
          along: [rear_bumper + 12 cm, rear_bumper + 32 cm]
          up: [beltline - 4 cm, beltline + 4 cm]
        middle: { across: 0, along: [rear_bumper - 2 cm, rear_bumper + 26 cm], up: [beltline - 1 cm, beltline + 9 cm] }
        left:
          across: 68 cm
          along: [rear_bumper + 12 cm, rear_bumper + 32 cm]
          up: [beltline - 4 cm, beltline + 4 cm]
    material: gloss_black
