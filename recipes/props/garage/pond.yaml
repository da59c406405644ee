# A pond in a raised bank, since level ground cannot be dug. A slipway crosses the bank at each end.
# The water is only drawn: the level says where it drags.
kind: prop
let:
  half_length: 7 m # inside the crest
  half_width: 5 m
  height: 55 cm
  level: 50 cm # of the water
  crest: 1 m # its width
  ramp: 4 m # the run of the slopes at the ends
  slope: 1.4 m # and of those at the sides
  slipway: 2.4 m # from the centre line
  corner: 2.5 m

  toe: half_length + crest + ramp
  side_toe: half_width + crest + slope

tools:
  basin:
    loft:
      smooth: false
      round: corner
      stations:
        bed:
          up: 0
          along: [ramp - half_length, half_length - ramp]
          across: [slope - half_width, half_width - slope]
        brim: { up: height + 1 mm, along: [-half_length, half_length], across: [-half_width, half_width] }
    material: pond_bed

parts:
  bank:
    loft:
      smooth: false
      round: corner + crest
      stations:
        foot: { up: 0, along: [-toe, toe], across: [-side_toe, side_toe] }
        crest:
          up: height
          along: [-half_length - crest, half_length + crest]
          across: [-half_width - crest, half_width + crest]
    cut: basin
    material: grass
  slipway:
    out_of: bank
    box: { along: [half_length - ramp / 2, toe + 1 m], up: [-1 m, 1 m], across: [-slipway, slipway] }
    material: paving
    mirror: along
  bed:
    box: { along: [-half_length, half_length], up: [-2 cm, 1 cm], across: [-half_width, half_width] }
    material: pond_bed
  water:
    extrude:
      up: [level - 5 mm, level]
      round: corner
      outline:
        - [-half_length, -half_width]
        - [half_length, -half_width]
        - [half_length, half_width]
        - [-half_length, half_width]
    material: water

  # A sine of the index serves for a scatter that never changes.
  stone:
    repeat: 11
    let: { size: 30 cm + 9 cm * sin(index * 137 deg) }
    sphere: { radius: { along: 1.4 * size, up: 0.6 * size, across: size }, segments: 7 }
    turn: { yaw: index * 67 deg }
    at: { along: (index - 5) * 95 cm, up: height, across: half_width + 12 cm * sin(index * 83 deg) }
    material: rock
    flat: true
    mirror: across
  reed:
    repeat: 14
    cone:
      from: {}
      to: { along: 25 cm * sin(index * 97 deg), up: 1.2 m + 25 cm * sin(index * 61 deg) }
      radius: 3 cm
      segments: 3
    at:
      along: half_length - 1.7 m + 55 cm * sin(index * 139 deg)
      up: level - 20 cm
      across: half_width - 90 cm + 35 cm * cos(index * 211 deg)
    material: hedge
    mirror: [across, along]
  lily_pad:
    repeat: 7
    cylinder: { from: { up: level }, to: { up: level + 6 mm }, radius: 22 cm + 6 cm * sin(index * 71 deg), segments: 9 }
    at: { along: (index - 3) * 75 cm, across: half_width - 1.4 m + 50 cm * sin(index * 149 deg) }
    material: lime_leaves

# The bank is hollow, so it collides as convex pieces.
colliders:
  end:
    extrude:
      across: [slope - half_width, half_width - slope]
      outline: [[half_length - ramp, 0], [half_length, height], [half_length + crest, height], [toe, 0]]
    surface: paving
    mirror: along
  side:
    extrude:
      along: [ramp - half_length, half_length - ramp]
      outline: [[half_width - slope, 0], [half_width, height], [half_width + crest, height], [side_toe, 0]]
    surface: grass
    mirror: across
  corner:
    around: [bank]
    along: [half_length - ramp, toe]
    across: [half_width - slope, side_toe]
    mirror: [across, along]
