# A gravel road through a forest, with over 10,000 plants to the kilometre.
kind: track
abstract: true
width: 7 m
material: dirt
ditches: {}
terrain:
  hills: { height: 14 m, size: 130 m, rim: 250 m }
  ridges: { height: 60 m }
  erosion: { depth: 12 m }
  layers:
    meadow: { noise: { size: 50 m, cover: 0.3 } }
    forest_floor: { from_road: { above: 7 m }, noise: { size: 60 m, cover: 0.75 } }
scatter:
  spruces: { use: builtin:pine, per_hectare: 140, between: [3 m, 250 m], scale: [0.7, 1.4] }
  birches: { use: builtin:birch, per_hectare: 30, between: [3 m, 120 m] }
  bushes: { use: builtin:bush, per_hectare: 200, between: [3 m, 30 m] }
  tufts: { use: builtin:tuft, per_hectare: 4500, between: [50 cm, 10 m] }
