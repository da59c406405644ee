# A family hatchback. Give it a brochure's figures, and any of the `let`s under "Character" in `road_body`.
extends: road_body

let:
  length: 4.2 m
  width: clamp(0.72 m + 0.255 * length, 1.42 m, 1.9 m)
  height: 1.45 m
  wheelbase: 0.62 * length
  mass: length * width * 170 kg/m2
  power: mass * 85 W/kg
  drive: front
  tyres: { match: size_class, 0: 155/65R13, 1: 185/60R15, else: 205/55R16 }
  size_class: (length >= 3.45 m) + (length >= 4 m)

limits:
  length: { range: [2.9 m, 5.2 m] }
