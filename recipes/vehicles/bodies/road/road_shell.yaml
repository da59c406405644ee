# The body, glass and doors of a road vehicle, placed against the table in `road_body`.
#
# The bodywork is two lofts, `skin` and `canopy`. Tools hollow them, and then the doors and windows are taken `out_of`
# them, so that each follows the curve of the panel round it.
kind: vehicle
abstract: true

let:
  soft: lerp(0.15, 1, roundness) # multiplies the rounding of every edge
  deck_height: beltline + 3 cm + roundness * 2 cm
  tail_taper: min(lerp(3 cm, 11 cm, roundness), 0.3 * (rear_axle - arch_radius - tail))
  # Half the width of the cabin at the foot of its glass, and at the top.
  waist_width: half_width - lerp(8 cm, 11 cm, roundness)
  shoulder_width: waist_width - tumblehome * glass_height
  rear_taper: lerp(1.5 cm, 7 cm, roundness)
  screen_bow: lerp(7 cm, 19 cm, roundness)
  rear_bow: lerp(3 cm, 11 cm, roundness)
  pillar: lerp(8 cm, 13 cm, roundness)
  corner: if(arches is square, 0.45, 1) * arch_radius
  lean: if(arches is square, 3 cm, 0 cm)
  # An arch comes down both sides of its tyre, through the sill.
  arch_outline:
    - [-arch_radius - lean, -2 cm]
    - [lean - arch_radius, arch, corner]
    - [arch_radius - lean, arch, corner]
    - [arch_radius + lean, -2 cm]

tools:
  skin:
    loft:
      # One side of the section: sill, flank, shoulder crease, top of the door, crown. Each station stretches it.
      half:
        - [90 cm, 0 cm, 3 cm]
        - [94 cm, 12 cm, 5 cm * soft]
        - [94.5 cm - roundness * 2.5 cm, 30 cm, 16 cm]
        - [95 cm, 54 cm, 16 cm]
        - [95 cm, 77 cm, 2 cm]
        - [92 cm - roundness * 4 cm, 88.5 cm - roundness * 1.5 cm, 9 cm * soft]
        - [40 cm, 90 cm, 40 cm]
      bevel: 6 cm * soft
      stations:
        nose:
          along: nose
          let: { side: "half_width - min(lerp(3 cm, 15 cm, roundness), 0.35 * (nose - front_axle - arch_radius))" }
          up: [underbody + 4 cm, nose_top]
          across: [-side, side]
          bow: nose_bow
          lean: 2 cm
        bonnet:
          along: lerp(nose - nose_bow / 2, front_axle, 0.33)
          up: [underbody + 1 cm, "lerp(nose_top, max(beltline - nose_drop / 4, wing_top), 0.62)"]
          across: [1 cm - half_width, half_width - 1 cm]
          bow: nose_bow / 2
        front_wing:
          along: front_axle
          up: [underbody, "max(beltline - nose_drop / 4, wing_top)"]
          across: [-half_width, half_width]
          bow: nose_bow / 7
        scuttle:
          along: min(scuttle, front_axle - 40 cm)
          up: [underbody, beltline + 2 cm]
          across: [5 mm - half_width, half_width - 5 mm]
        waist:
          along: max(front_seats, rear_axle + 45 cm)
          up: [underbody, beltline + 2.5 cm]
          across: [roundness * 1.5 cm - half_width, half_width - roundness * 1.5 cm]
        haunch: { along: rear_axle, up: [underbody, "max(deck_height, wing_top)"], across: [-half_width, half_width] }
        deck:
          along: lerp(tail + tail_bow / 2, rear_axle, 0.3)
          up: [underbody + 5 cm, deck_height]
          across: [1.5 cm - half_width, half_width - 1.5 cm]
          bow: -tail_bow / 2
        tail:
          along: tail
          up: [underbody + 11 cm, deck_height - roundness * 3 cm]
          across: [tail_taper - half_width, half_width - tail_taper]
          bow: -tail_bow
          lean: -3 cm
  canopy:
    material: $paint
    loft:
      stations:
        # Seen from above, at five heights: buried in the body, the foot of the glass, its top, the eaves and the crown.
        ring:
          repeat: 5
          let:
            rise: { match: index, 0: -14 cm / glass_height, 1: 0, else: 1 }
            brow: height - glass_top
            level: { match: index, 3: height - 2 cm - roundness * 1.5 cm, 4: height, else: beltline + rise * glass_height }
            inset: { match: index, 3: 3.5 cm + roundness * 6.5 cm + brow / 12, 4: 0.6 * shoulder_width, else: 0 cm }
            front: lerp(scuttle, screen_top, rise) - (index > 2) * min(1.1 * brow + inset / 2, (screen_top - roof_end) / 3)
            back: lerp(glass_foot, roof_end, max(rise, -0.02)) + (index > 2) * min(0.8 * inset, (screen_top - roof_end) / 3)
            side: lerp(waist_width, shoulder_width, max(rise, -0.08)) - inset
          up: level
          half:
            - [front + screen_bow * side / waist_width, 0.4 * side, 40 cm]
            - [front, side - 1 cm, 11 cm * soft]
            - [(front + back) / 2, side + roundness * 1.5 cm, 90 cm]
            - [back, side - rear_taper, 18 cm * soft]
            - [back - rear_bow * side / waist_width, 0.4 * side, 30 cm]

  # A tool's material lines the hollow that it leaves.
  air: { copy: canopy, grow: -2 cm, material: carpet }
  headlining: { copy: air, material: headlining }
  wheel_house:
    box:
      along: [rear_axle - arch_radius - 6 cm, rear_axle + arch_radius + 2.5 cm]
      up: [0, well_top + 3 cm]
      across: [well_room, outside]
    mirror: across
  tub:
    material: carpet
    box: { along: [cabin_back, pedals + 17 cm], up: [floor, beltline - 10 cm], across: [-door_inside, door_inside] }
    cut: wheel_house
  front_arch:
    extrude: { across: [half_width - 9 cm, outside], outline: $arch_outline }
    at: { along: front_axle }
    mirror: across
  rear_arch: { copy: front_arch, at: { along: -wheelbase }, mirror: across }
  front_well:
    material: trim
    extrude: # deep enough to steer in
      across: [half_track - tyre_width / 2 - 0.6 * radius, half_width - 3 cm]
      outline:
        - [-arch_radius, -2 cm]
        - [-arch_radius, well_top, radius]
        - [arch_radius, well_top, radius]
        - [arch_radius, -2 cm]
    at: { along: front_axle }
    mirror: across
  rear_wells: { copy: front_well, at: { along: -wheelbase } }
  beside_the_boot: { box: { along: [rear_bumper, 0], up: [-5 cm, height], across: [well_room + 3 cm, outside] } }
  rear_well: { copy: rear_wells, within: beside_the_boot, material: trim, mirror: across }
  # The side windows as one shape, and the glass within its frame.
  daylight:
    extrude:
      across: [shoulder_width - rear_taper - 6 cm, outside]
      outline:
        - [scuttle - pillar + (scuttle - screen_top) * 5 cm / glass_height, beltline - 5 cm]
        - [screen_top - pillar, glass_top, 12 cm * soft]
        - ["max(side_glass_back, roof_end + pillar + 4 cm)", glass_top, 22 cm * soft]
        - [side_glass_back, beltline + roundness * 9 cm + 1 cm, 4 cm]
        - [side_glass_back + roundness * 16 cm, beltline - 5 cm]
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
    extrude:
      along: [screen_top - 4 cm, nose]
      round: 5 cm * soft
      outline:
        - [waist_width - 5.5 cm, beltline - 4 cm]
        - [shoulder_width - 7 cm, glass_top + 1 cm]
        - [7 cm - shoulder_width, glass_top + 1 cm]
        - [5.5 cm - waist_width, beltline - 4 cm]
    edges: trim
    material: glass
  rear_window:
    out_of: roof
    extrude:
      along: [rear_bumper, roof_end + 3 cm]
      round: 8 cm * soft
      outline:
        - [waist_width - rear_taper - pillar - 2 cm, deck_height + 4 cm]
        - [shoulder_width - rear_taper - pillar, glass_top - 1 cm]
        - [rear_taper + pillar - shoulder_width, glass_top - 1 cm]
        - [rear_taper + pillar + 2 cm - waist_width, deck_height + 4 cm]
    edges: trim
    material: glass
  window_frame: { out_of: roof, copy: daylight, material: gloss_black, edges: trim, mirror: across }
  quarter_light:
    let: { front: "if(doors > 3, c_pillar - 2 cm, b_pillar - 6 cm)" }
    if: front - side_glass_back > 26 cm
    out_of: window_frame
    box: { along: [rear_bumper, front], up: [hips, height], across: [0, outside] }
    within: panes
    material: glass
    allow: [coplanar] # a pane that is metres long may leave a sliver of its frame
    mirror: across

  # Doors: a panel out of the body, a frame out of the side windows, and a pane out of that frame.
  front_door:
    out_of: body
    extrude:
      across: [door_inside - 1 cm, outside]
      outline:
        - [door_front, height]
        - [door_front, sills, 10 cm * soft]
        - ["max(b_pillar + 6 cm * soft, rear_axle + arch_radius + 11 cm)", sills, 5 cm]
        - ["max(b_pillar, rear_axle + arch_radius + 8 cm)", "lerp(sills, beltline, 0.6)", 15 cm]
        - [b_pillar, beltline - 6 cm]
        - [b_pillar, height]
    gap: shut_line
    edges: trim
    group: front_door
    mirror: across
  front_frame:
    out_of: window_frame
    box: { along: [b_pillar, door_front], up: [hips, height], across: [0, outside] }
    gap: shut_line
    group: front_door
    mirror: across
  front_window:
    out_of: front_frame
    box:
      { along: [b_pillar + 4 cm, "min(scuttle - pillar - 9 cm, door_front - 3 cm)"], up: [hips, height],
        across: [0, outside] }
    within: panes
    material: glass
    mirror: across
  rear_door:
    if: doors > 3
    out_of: body
    extrude:
      across: [door_inside - 1 cm, outside]
      outline:
        - [b_pillar - 2 cm, height]
        - [b_pillar - 2 cm, "lerp(sills, beltline, 0.6)", 15 cm]
        - [b_pillar - 2 cm + 6 cm * soft, sills, 4 cm]
        - ["min(max(c_pillar + 6 cm, rear_axle + arch_radius + 11 cm), b_pillar - 14 cm)", sills, 5 cm]
        - ["min(max(c_pillar + 2 cm, rear_axle + arch_radius + 8 cm), b_pillar - 16 cm)", arch - 10 cm, 16 cm]
        - [c_pillar, "min(well_top + 5 cm, beltline - 2 cm)", 6 cm]
        - [c_pillar, height]
    gap: shut_line
    edges: trim
    group: rear_door
    mirror: across
  rear_frame:
    if: doors > 3
    out_of: window_frame
    box: { along: [c_pillar, b_pillar - 2 cm], up: [hips, height], across: [0, outside] }
    gap: shut_line
    group: rear_door
    mirror: across
  rear_side_window:
    if: doors > 3
    out_of: rear_frame
    box: { along: [c_pillar + 2 cm, b_pillar - 6 cm], up: [hips, height], across: [0, outside] }
    within: panes
    material: glass
    mirror: across
  handle:
    repeat: floor(doors / 2)
    let:
      back: if(index is 0, b_pillar, c_pillar) + 12 cm
      door: { match: index, 0: front_door, 1: rear_door }
      level: lerp(underbody, beltline, 0.85)
    box:
      { along: [back, back + 17 cm], up: [level - 1.5 cm, level + 1.5 cm], across: [half_width - 8 cm, half_width + 8 mm],
        bevel: 1 cm }
    material: gloss_black
    group: $door
    mirror: across
  wing_mirror:
    use: wing_mirror
    scale: clamp(height / 1.8 m, 0.75, 1.25)
    at: { along: "min(scuttle - pillar - 4 cm, door_front - 9 cm)", up: beltline - 4.5 cm, across: waist_width - 5 mm }
    group: front_door
    mirror: across
