# What a simplifier finds hard: panes set deep into a wall, a band round a drum, and thin bars.
kind: prop
parts:
  wall: { box: { along: [-3, 3], up: [0, 12], across: [-7, 7] }, material: concrete }
  panes: { repeat: { f: 3, c: 4 }, box: { along: [2.5, 3.03], up: [1, 3], across: [-1, 1] }, at: { up: f * 3.5 m, across: c * 3 m - 4.5 m }, material: window }
  drum: { sphere: { centre: { up: 16 }, radius: 4 }, material: brick }
  band: { sphere: { centre: { up: 16, along: 0.3 }, radius: 3.8 }, material: lit_window }
  bars: { repeat: 12, box: { along: [5, 5.3], up: [0, 2.5], across: [-0.15, 0.15] }, at: { across: index * 1.2 m - 6.6 m }, material: neon }
