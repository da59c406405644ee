kind: vehicle
groups:
  gate: { pivot: { across: 1 m } }
seats:
  bench: { hips: { up: 60 cm }, door: gate }
parts:
  plank: { box: { along: [-20 cm, 20 cm], up: [0, 50 cm], across: [-1 m, 1 m] }, material: timber }
