# A high roof, with the firm's name on both sides.
extends: builtin:van
let: { length: 5930 mm, width: 2020 mm, height: 2620 mm, wheelbase: 3665 mm, paint: paint_yellow }
livery:
  flash: { stripe: [95 cm, 112 cm], colour: navy }
  name: { text: { text: PADDOCK POST, height: 22 cm }, at: { along: -1.5 m, up: 1.6 m }, colour: navy }
