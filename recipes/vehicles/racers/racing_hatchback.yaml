# A hatchback that is ready to race, with all four wheels driven.
extends: hatchback
let:
  height: 1.4 m
  ground_clearance: 12 cm
  power: 340 kW
  mass: 1200 kg
  tyres: 235/40R18
  drive: all
  transmission: automatic
  grip: 1.3
  doors: 2
  arches: flared
  spoiler: wing
  rims: turbine
  paint: paint_white
  livery: chevron
