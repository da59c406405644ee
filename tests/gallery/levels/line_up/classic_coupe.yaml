# Small and smooth, from the 1960s.
extends: builtin:coupe
let:
  { length: 4150 mm, width: 1610 mm, height: 1300 mm, wheelbase: 2300 mm, tyres: 185/70R15, lamps: round, grille: none,
    screen_rake: 46 deg, bumpers: chrome, spoiler: none, rims: mesh, paint: paint_silver, number: 58 }
