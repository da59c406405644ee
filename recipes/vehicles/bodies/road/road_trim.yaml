# The bumpers, lamps, grilles and shut lines of a road vehicle, placed against the table in `road_body`. Nearly all are
# pieces taken `out_of` the body of `road_shell`, then repainted, sunk or left with a gap round them.
kind: vehicle
abstract: true

let:
  bumper_finish: { match: bumpers, painted: $paint, black: trim, chrome: chrome }
  flare_finish: { match: arches, clad: trim, else: $paint }
  # The nose's face is between the bumper and the bonnet, and as wide as its corners allow.
  face_top: nose_top - 5.2 cm
  face_height: face_top - bumper_top - 1.5 cm
  face_side: half_width - lerp(8 cm, 17 cm, roundness)
  face_depth: [nose - nose_bow - 6 cm, front_bumper + 5 cm]
  lamp_height: min(face_height, 19 cm)
  headlamps: face_top - lamp_height / 2
  lamp_width: { match: lamps, round: lamp_height + 4 cm, twin: 2 * lamp_height + 2 cm, else: 0.19 * width }
  lamp_inside: max(face_side - lamp_width, 0.3 * face_side)
  lamp_middle: (lamp_inside + face_side) / 2
  grille_side: lamp_inside - 2.5 cm
  grille_top: face_top - if(grille is mouth, 3 cm, 0 cm)
  grille_foot:
    { match: grille, slats: face_top - lamp_height,
      else: "lerp(underbody + 4 cm, bumper_top, 0.62 + 0.5 * (bumper_depth > 0))" }
  tail_lamps: deck_height - 15 cm
  tail_side: half_width - tail_taper
  tail_depth: [rear_bumper - 5 cm, tail + tail_bow + 9 cm]
  rear_bumper_top: lerp(underbody + 11 cm, deck_height, 0.38)
  plate: max(tail_lamps - 12 cm, rear_bumper_top + 8 cm)
  exhaust_height: underbody + 13 cm
  exhaust_offset: 0.6 * tail_side
  has_boot_lid: roof_kind is notchback or roof_kind is fastback

parts:
  # Skirts and flanks. The skirts come first, so that the flares stop at them.
  sill:
    out_of: body
    box: { along: [rear_axle, front_axle], up: [0, sills - 4 cm], across: [half_track - 12 cm, outside] }
    material: trim
    mirror: across
  undertray:
    out_of: body
    box: { along: [rear_axle, front_axle], up: [0, underbody + 2 cm], across: [-outside, outside] }
    material: trim
  flare:
    repeat: 2
    out_of: body
    copy: front_arch
    grow: 3 cm + flare
    at: { along: -index * wheelbase }
    offset: { across: flare }
    edges: trim
    material: $flare_finish
    mirror: across

  # Nose
  headlamp:
    if: lamps is not slim
    out_of: body
    extrude:
      along: $face_depth
      round: if(lamps is square, 1 cm, 0.5 * lamp_height * roundness + 1 cm)
      outline:
        - [lamp_inside, face_top]
        - [face_side, face_top]
        - [face_side, face_top - lamp_height]
        - [lamp_inside, face_top - lamp_height]
    material: gloss_black
    mirror: across
  round_lens:
    repeat: (lamps is round) + 2 * (lamps is twin)
    let:
      across: lerp(lamp_inside, face_side, (index + 0.5) / count)
      size: min(lamp_height, (face_side - lamp_inside) / count) / 2 - 1 cm
    out_of: headlamp
    cylinder:
      from: { along: nose - nose_bow - 5 cm, up: headlamps, across: across }
      to: { along: front_bumper + 4 cm, up: headlamps, across: across }
      radius: size
      segments: 16
    material: head_lamp
    mirror: across
  square_lens:
    if: lamps is square
    out_of: headlamp
    box:
      { along: [nose - nose_bow - 5 cm, front_bumper + 4 cm], up: [face_top - lamp_height + 1.2 cm, face_top - 1.2 cm],
        across: [lamp_inside + 1.2 cm, face_side - 9 cm] }
    material: head_lamp
    mirror: across
  indicator:
    if: lamps is square
    out_of: headlamp
    box:
      { along: [nose - nose_bow - 5 cm, front_bumper + 4 cm], up: [face_top - lamp_height + 1.2 cm, face_top - 1.2 cm],
        across: [face_side - 8 cm, face_side - 1.2 cm] }
    material: indicator
    mirror: across
  slim_lamp:
    if: lamps is slim
    let: { back: "max(nose - nose_bow - 24 cm, front_axle + arch_radius + 2 cm)", deep: nose - nose_bow - 5 cm }
    out_of: body
    hull: # it sweeps up and round the corner
      points:
        - { along: front_bumper + 5 cm, up: face_top - 10 cm, across: lamp_inside + 5 cm }
        - { along: front_bumper + 5 cm, up: face_top - 1 cm, across: lamp_inside }
        - { along: deep, up: face_top - 10 cm, across: lamp_inside + 5 cm }
        - { along: deep, up: face_top + 2 cm, across: lamp_inside }
        - { along: front_bumper + 5 cm, up: face_top - 8 cm, across: outside }
        - { along: front_bumper + 5 cm, up: face_top + 2 cm, across: outside }
        - { along: deep, up: face_top - 7 cm, across: outside }
        - { along: "min(back, deep)", up: face_top + 6 cm, across: outside }
    material: gloss_black
    mirror: across
  running_light:
    if: lamps is slim
    out_of: slim_lamp
    extrude:
      along: $face_depth
      outline:
        - [lamp_inside + 5 cm, face_top - 3 cm]
        - [lamp_inside + 8 cm, face_top - 8.5 cm]
        - [face_side + 1 cm, face_top - 6.5 cm]
        - [face_side + 6 cm, face_top]
        - [face_side + 3 cm, face_top]
        - [face_side - 0.5 cm, face_top - 5 cm]
        - [lamp_inside + 9.5 cm, face_top - 7 cm]
        - [lamp_inside + 7.5 cm, face_top - 3 cm]
    material: head_lamp
    mirror: across
  main_beam:
    repeat: 2 * (lamps is slim)
    out_of: slim_lamp
    box:
      { along: $face_depth, up: [face_top - 4.3 cm, face_top - 1.3 cm], across: [lamp_inside + 12 cm, lamp_inside + 19 cm] }
    at: { across: index * 9.5 cm }
    material: head_lamp
    mirror: across
  grille:
    if: grille is not none
    let: { taper: "if(grille is mouth, 7 cm, 0 cm)" }
    out_of: body
    extrude:
      along: [nose - nose_bow / 3 - 10 cm, front_bumper + 5 cm]
      round: 3 cm * soft
      outline:
        - [grille_side - taper, grille_top]
        - [grille_side + taper / 4, "lerp(grille_foot, grille_top, 0.56)"]
        - [grille_side - taper, grille_foot]
        - [taper - grille_side, grille_foot]
        - [-grille_side - taper / 4, "lerp(grille_foot, grille_top, 0.56)"]
        - [taper - grille_side, grille_top]
    offset: { along: -2.5 cm }
    edges: gloss_black
    material: trim
  grille_bar:
    repeat: if(grille is tall or grille is none, 0, 3)
    out_of: grille
    box: { along: [nose - nose_bow / 3 - 9 cm, front_bumper], up: [-5 mm, 5 mm], across: [-outside, outside] }
    at: { up: "lerp(grille_foot, grille_top, (index + 1) / 4)" }
    offset: { along: 1.5 cm }
    material: dark_metal
  grille_tooth:
    repeat: 7 * (grille is tall)
    out_of: grille
    box: { along: [nose - nose_bow / 3 - 9 cm, front_bumper], up: [0, height], across: [-1.2 cm, 1.2 cm] }
    at: { across: (index - 3) * grille_side / 3.8 }
    offset: { along: 2 cm }
    material: alloy
  front_bumper:
    let: { foot: "if(bumpers is painted, 0 cm, bumper_top - if(bumpers is chrome, 11 cm, 16 cm))" }
    out_of: body
    box:
      { along: [front_axle + arch_radius - 4 cm, front_bumper + 5 cm], up: [foot, bumper_top], across: [-outside, outside] }
    gap: shut_line
    offset: { along: bumper_depth }
    edges: trim
    material: $bumper_finish
  intake:
    if: bumpers is painted
    let: { top: "lerp(underbody + 4 cm, bumper_top, 0.52)", foot: "lerp(underbody + 4 cm, bumper_top, 0.2)" }
    out_of: front_bumper
    extrude:
      along: [nose - nose_bow / 2 - 10 cm, front_bumper + 5 cm]
      round: 2 cm
      outline: [[0.48 * face_side, top], [0.58 * face_side, foot], [-0.58 * face_side, foot], [-0.48 * face_side, top]]
    offset: { along: -3 cm }
    material: trim
  brake_duct:
    if: bumpers is painted and nose - front_axle - arch_radius > 28 cm # or it would open into the wheel well
    let: { top: "lerp(underbody + 4 cm, bumper_top, 0.8)", foot: "lerp(underbody + 4 cm, bumper_top, 0.24)" }
    out_of: front_bumper
    extrude:
      along: $face_depth
      round: 2 cm
      outline: [[0.7 * face_side, foot], [0.94 * face_side, foot], [0.95 * face_side, top], [0.66 * face_side, top - 7 cm]]
    offset: { along: -3 cm }
    material: trim
    mirror: across
  bonnet:
    let: { back: scuttle + screen_bow + 6 cm, side: waist_width - 7 cm, lip: nose - 9 cm }
    out_of: body
    extrude:
      up: [nose_top - 4 cm, height]
      outline:
        - [back, 0]
        - [back - 2 cm, 0.6 * side, 30 cm]
        - [back - screen_bow, side, 3 cm]
        - [lip - 0.7 * nose_bow, "lerp(side, 0.72 * side, roundness)", 14 cm * soft]
        - [lip + 2 cm, 0, 40 cm]
        - [lip - 0.7 * nose_bow, "-lerp(side, 0.72 * side, roundness)", 14 cm * soft]
        - [back - screen_bow, -side, 3 cm]
        - [back - 2 cm, -0.6 * side, 30 cm]
    gap: shut_line
    edges: trim

  # Tail
  tail_cluster:
    let:
      inside: { match: lamps, slim: 0.34 * tail_side, round: 0.56 * tail_side, else: 0.42 * tail_side }
      tall: if(lamps is slim, 9 cm, 14 cm)
    out_of: body
    extrude:
      along: $tail_depth
      round: 3 cm * soft
      outline:
        - [inside, tail_lamps + 6 cm]
        - [outside, tail_lamps + 6 cm + roundness * 2 cm]
        - [outside, tail_lamps + 6 cm - tall]
        - [inside + roundness * 7 cm, tail_lamps + 6 cm - tall]
    material: gloss_black
    mirror: across
  tail_lamp:
    if: lamps is square or lamps is slim
    out_of: tail_cluster
    box:
      { along: [rear_bumper - 4 cm, tail + tail_bow + 8 cm], up: [tail_lamps - 1 cm, tail_lamps + 4.8 cm],
        across: [0.47 * tail_side, outside] }
    material: tail_lamp
    mirror: across
  rear_indicator:
    if: lamps is square
    out_of: tail_cluster
    box:
      { along: [rear_bumper - 4 cm, tail + tail_bow + 8 cm], up: [tail_lamps - 6.8 cm, tail_lamps - 2 cm],
        across: [0.66 * tail_side, outside] }
    material: indicator
    mirror: across
  round_tail_lamp:
    repeat: (lamps is round) + 2 * (lamps is twin)
    let: { across: 0.82 * tail_side - index * 15 cm }
    out_of: tail_cluster
    cylinder:
      from: { along: rear_bumper - 4 cm, up: tail_lamps - 1 cm, across: across }
      to: { along: tail + tail_bow + 8 cm, up: tail_lamps - 1 cm, across: across }
      radius: 5.8 cm
      segments: 16
    material: tail_lamp
    mirror: across
  diffuser:
    out_of: body
    box: { along: [rear_bumper - 5 cm, rear_axle], up: [0, underbody + 17 cm], across: [-outside, outside] }
    material: trim
  rear_bumper:
    out_of: body
    box:
      { along: [rear_bumper - 5 cm, rear_axle - arch_radius + 4 cm], up: [0, rear_bumper_top], across: [-outside, outside] }
    gap: shut_line
    offset: { along: -bumper_depth }
    edges: trim
    material: $bumper_finish
  boot:
    out_of: body
    box:
      along: [rear_bumper - 5 cm, "max(glass_foot - rear_bow - 4 cm, tail + 12 cm)"]
      up: [rear_bumper_top + 3 cm, height]
      across: [-0.68 * tail_side, 0.68 * tail_side]
    gap: shut_line
    edges: trim
  number_plate:
    box: { along: [tail - 2 mm, tail + 6 cm], up: [plate - 5.5 cm, plate + 5.5 cm], across: [-23 cm, 23 cm] }
    material: panel_white
  registration:
    text: { text: PADDOCK, centre: { along: tail - 2 mm, up: plate }, height: 6 cm, depth: 2 mm, facing: back }
    material: trim
  exhaust:
    repeat: (energy is not electric) * (1 + (power / mass > 110 W/kg))
    lathe:
      centre: { along: tail + 1 cm, up: exhaust_height, across: exhaust_offset * (1 - 2 * index) }
      axis: along
      ring: true
      profile: [[3.4 cm, 0], [4.2 cm, 0], [4.2 cm, 16 cm], [3.4 cm, 16 cm]]
      segments: 12
    material: alloy

  # A spoiler stands on the boot lid if there is one, and otherwise at the end of the roof.
  lip:
    if: spoiler is lip
    let:
      front: if(has_boot_lid, tail + 27 cm, max(roof_end + 12 cm, tail + 31 cm))
      foot: if(has_boot_lid, deck_height - 4 cm, height - 8 cm)
      side: if(has_boot_lid, 0.8 * tail_side, shoulder_width - rear_taper - 3 cm)
    extrude:
      across: [-side, side]
      bevel: 1 cm
      outline:
        [[front, foot], [front - 18 cm, foot - 1 cm], [front - 27 cm - (1 - has_boot_lid) * 5 cm, foot + 8 cm],
          [front - 8 cm, foot + 5.5 cm]]
    material: gloss_black
  wing:
    if: spoiler is wing
    use: rear_wing
    with:
      span: if(has_boot_lid, 1.85 * tail_side, 2 * (shoulder_width - rear_taper))
      rise: if(has_boot_lid, 22 cm, 9 cm)
    at:
      { along: "if(has_boot_lid, tail + 20 cm, max(roof_end + 2 cm, tail + 20 cm))",
        up: "if(has_boot_lid, deck_height - 2 cm, glass_top + 2 cm)" }
