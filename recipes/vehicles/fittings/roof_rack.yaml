# A roof rack with a spare tyre and a case on it. The origin is the crown of the roof, and the feet reach below it.
kind: prop

let:
  end: 72 cm # these two are from the middle
  side: 48 cm
  deck: 6 cm

parts:
  rail:
    repeat: 2
    sweep:
      radius: 1.5 cm
      segments: 8
      bend: 12 cm
      closed: true
      path:
        - { along: end, across: side }
        - { along: -end, across: side }
        - { along: -end, across: -side }
        - { along: end, across: -side }
    at: { up: deck + index * 11 cm }
    material: iron
  post:
    cylinder: { from: { up: -deck }, to: { up: deck + 11 cm }, radius: 1.3 cm, segments: 8 }
    at: { along: end - 18 cm, across: side }
    material: iron
    mirror: [along, across]
  slat:
    repeat: 6
    box: { along: [-3 cm, 3 cm], up: [deck - 1 cm, deck + 1 cm], across: [-side, side] }
    at: { along: (index - 2.5) * 22 cm }
    material: iron
  spare_tyre:
    lathe: { ring: true, profile: [[21 cm, 2 cm], [38 cm, 0, 5 cm], [38 cm, 24 cm, 5 cm], [21 cm, 22 cm]] }
    at: { along: -28 cm, up: deck }
    material: rubber
  case:
    box: { along: [20 cm, 62 cm], up: [deck, deck + 20 cm], across: [-36 cm, 36 cm], bevel: 3 cm }
    material: olive_drab
