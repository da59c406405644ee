# A sports seat. Its origin is the rider's hips, so it goes at the same point as a vehicle's seat.
kind: prop

let:
  drop: 28 cm # from the hips down to the floor
  side: 26 cm # from the centre line
  cover: leather
  # The back is drawn upright, then leant about the hips.
  recline: { pitch: 20 deg }

parts:
  base:
    box: { along: [-16 cm, 26 cm], up: [-drop, -16 cm], across: [6 cm - side, side - 6 cm] }
    material: trim
  cushion:
    box: { along: [-18 cm, 33 cm], up: [-19 cm, -9 cm], across: [5 cm - side, side - 5 cm], bevel: 4 cm }
    material: $cover
  thigh_bolster:
    box: { along: [-14 cm, 31 cm], up: [-18 cm, -4 cm], across: [side - 7 cm, side], bevel: 2.5 cm }
    material: trim
    mirror: across
  back:
    box:
      along: [-22 cm, -13 cm]
      up: [-12 cm, 52 cm]
      across: [4 cm - side, side - 4 cm]
      top: { along: [-20 cm, -13 cm], across: [8 cm - side, side - 8 cm] }
      bevel: 4 cm
    turn: $recline
    material: $cover
  side_bolster:
    box:
      along: [-21 cm, -4 cm]
      up: [-6 cm, 42 cm]
      across: [side - 7 cm, side]
      top: { along: [-19 cm, -11 cm], across: [side - 8 cm, side - 3 cm] }
      bevel: 2.5 cm
    turn: $recline
    material: trim
    mirror: across
  headrest:
    box:
      along: [-19 cm, -11 cm]
      up: [50 cm, 70 cm]
      across: [-12 cm, 12 cm]
      top: { across: [-9 cm, 9 cm] }
      bevel: 3.5 cm
    turn: $recline
    material: $cover
