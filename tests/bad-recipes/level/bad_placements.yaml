kind: level
extends: outdoors
sky: { clouds: 40 }
props:
  ramp: { use: rmap }
  bench: { use: bench, scale: 0 }
vehicles:
  pole: { use: car, grid: 1, colours: { piant: teal } }
player:
  seated_in: poll
