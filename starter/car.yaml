# A built-in body, with a brochure's figures. Try `builtin:hatchback`, `pickup` or `van` too.
extends: builtin:coupe
let:
  length: 4.4 m
  height: 1.29 m
  tyres: 275/35R19
  mass: 1350 kg
  power: 450 kW
  transmission: automatic
sound: engine
