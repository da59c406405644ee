# A long, boxy estate of the 1980s.
extends: builtin:hatchback
let:
  { length: 4790 mm, width: 1720 mm, height: 1450 mm, wheelbase: 2650 mm, tyres: 185/70R14, drive: rear, roundness: 0,
    roof_line: estate, grille: tall, bumpers: chrome, rims: turbine, front_overhang: 90 cm, paint: paint_green }
