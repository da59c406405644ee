# Short, tall, round and electric.
extends: builtin:hatchback
let:
  { length: 3546 mm, width: 1627 mm, height: 1500 mm, wheelbase: 2300 mm, tyres: 185/55R16, fuel: electric,
    roundness: 1, doors: 2, lamps: round, rims: aero, paint: paint_yellow }
