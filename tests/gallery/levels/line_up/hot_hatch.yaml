# 1976: square, light and quick.
extends: builtin:hatchback
let:
  { length: 3705 mm, width: 1630 mm, height: 1395 mm, wheelbase: 2400 mm, tyres: 175/70R13, mass: 810 kg, power: 81 kW,
    roundness: 0.05, doors: 2, lamps: round, arches: clad, rims: steel, paint: paint, livery: band }
