# An aerofoil on two legs, with end plates. The origin is between its feet, which reach 6 cm below that.
kind: prop

let:
  span: 1.5 m
  rise: 22 cm

parts:
  foil:
    extrude:
      across: [-span / 2, span / 2]
      outline: [[9 cm, rise, 2 cm], [-4 cm, rise - 1.5 cm, 10 cm], [-17 cm, rise + 5 cm], [-3 cm, rise + 2.5 cm, 10 cm]]
    material: gloss_black
  end_plate:
    extrude:
      across: [span / 2 - 4 mm, span / 2 + 8 mm]
      round: 2 cm
      outline: [[11 cm, rise + 3 cm], [6 cm, rise - 5 cm], [-18 cm, rise - 5 cm], [-19 cm, rise + 8 cm]]
    material: gloss_black
    mirror: across
  leg:
    extrude:
      across: [0.28 * span - 8 mm, 0.28 * span + 8 mm]
      outline: [[14 cm, -6 cm], [2 cm, -6 cm], [-6 cm, rise + 5 mm], [3 cm, rise + 5 mm]]
    material: gloss_black
    mirror: across
