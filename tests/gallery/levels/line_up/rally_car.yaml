# Wide arches, a wing and four driven wheels.
extends: builtin:hatchback
let:
  { length: 4100 mm, width: 1875 mm, wheelbase: 2560 mm, tyres: 235/40R18, power: 280 kW, drive: all, doors: 2,
    arches: flared, spoiler: wing, rims: turbine, paint: paint_blue, livery: chevron, number: 3 }
