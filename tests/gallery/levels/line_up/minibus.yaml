# Short and square, with windows all round.
extends: builtin:van
let:
  { length: 4570 mm, width: 1845 mm, height: 1950 mm, wheelbase: 2700 mm, roundness: 0.1, windows: true, doors: 4,
    lamps: round, bumpers: chrome, paint: paint_blue, livery: band }
