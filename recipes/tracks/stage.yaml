# A rally stage that leaves a village on tarmac, climbs through forest on gravel, and finishes in snow.
kind: track

width: 7 m
material: dirt
ditches: {}
centreline:
  closed: false
  points:
    yard: { along: 0, up: 0 }
    village: { along: 150 m, up: 2 m }
    gate: { along: 300 m, across: 40 m, up: 8 m }
    woods: { along: 400 m, across: 150 m, up: 14 m }
    lakeside: { along: 545 m, across: 190 m, up: 18 m }
    spur: { along: 690 m, across: 120 m, up: 28 m }
    bend: { along: 760 m, across: -20 m, up: 38 m }
    glade: { along: 880 m, across: -130 m, up: 48 m }
    straight: { along: 1060 m, across: -140 m, up: 57 m }
    treeline: { along: 1200 m, across: -60 m, up: 68 m }
    entry: { along: 1285 m, across: 85 m, up: 79 m, width: 8 m }
    hairpin: { along: 1330 m, across: 120 m, up: 82 m, width: 9 m }
    exit: { along: 1368 m, across: 80 m, up: 85 m, width: 8 m }
    traverse: { along: 1385 m, across: -80 m, up: 95 m }
    elbow: { along: 1450 m, across: -150 m, up: 101 m, width: 9 m }
    shoulder: { along: 1560 m, across: -40 m, up: 110 m }
    saddle: { along: 1680 m, across: 130 m, up: 121 m }
    plateau: { along: 1860 m, across: 150 m, up: 129 m }
    summit: { along: 2020 m, across: 60 m, up: 135 m }
    hut: { along: 2260 m, across: 70 m, up: 137 m }

sections:
  street: { from: yard, to: gate, material: tarmac, centre_line: {}, rails: { use: stone_wall, offset: 1.5 m } }
  fenced: { from: woods + 60 m, to: spur, rails: { use: rail_fence, post: stake, post_spacing: 2.5 m, side: right } }
  taped: { from: glade + 40 m, to: straight, rails: { use: tape, post: stake, solid: false } }
  winter: { from: entry - 40 m, to: end, material: snow, snow_banks: {} }
jumps: { leap: { at: glade + 110 m } }
crests: { brow: { at: plateau + 50 m } }
race: { grid_slots: 8, line_margin: 1.5 m, splits: { forest: glade, snow: elbow } }

features:
  start_banner: { use: banner, at: start }
  finish_banner: { use: banner, with: { title: FINISH }, at: finish }
  inn: { use: building, at: start + 35 m, side: left, offset: 3 m }
  barn: { use: building, with: { storeys: 1, walls: boards }, at: start + 70 m, side: right, offset: 4 m }
  refuge: { use: building, with: { walls: boards, roofing: snow }, at: finish + 20 m, side: left, offset: 5 m }
  marshal: { use: marshal_post, at: leap - 30 m, side: right }
  board: { use: brake_board, at: hairpin - 100 m, side: right, turn: 90 deg }
  crowd: { use: spectators, from: leap - 15 m, to: leap + 30 m, every: 7 m, side: both, offset: 50 cm }
  fans: { use: spectators, from: entry, to: exit, every: 16 m, side: right, offset: 2 m }
  bales: { use: bale, from: gate + 8 m, to: gate + 24 m, side: both }
  poles: { use: snow_pole, from: entry - 40 m, every: 18 m, side: both, offset: -20 cm }
  chevrons: { use: chevron, every: 14 m, where: corners, corner_radius: 70 m, side: outside, turn: 50 deg, mirror: corner }

terrain:
  level: 0
  cell: 7 m
  slope: { along: 6% }
  hills: { height: 14 m, size: 130 m, rim: 330 m }
  ridges: { height: 80 m }
  erosion: { depth: 16 m }
  lakes: { tarn: { along: [440 m, 660 m], across: [-10 m, 165 m], up: 13 m } }
  layers:
    meadow: { noise: { size: 50 m, cover: 0.35 } }
    forest_floor: { from_road: { above: 7 m }, height: { above: 6 m, below: 66 m }, noise: { size: 60 m, cover: 0.75 } }
    heath: { height: { above: 62 m } }
    rock: { height: { above: 80 m } }
    snow: { height: { above: 75 m, fade: 8 m }, slope: { below: 30 deg } }

scatter:
  spruces: { use: pine, per_hectare: 150, between: [3 m, 170 m], height: { above: 4 m, below: 76 m, fade: 6 m }, scale: [0.7, 1.6] }
  pines: { use: scots_pine, per_hectare: 25, between: [3 m, 90 m], on: forest_floor, scale: [0.8, 1.3] }
  birches: { use: birch, per_hectare: 60, between: [3 m, 120 m], on: [grass, meadow], scale: [0.7, 1.3] }
  far_woods: { use: pine, per_hectare: 22, between: [170 m, 650 m], height: { below: 85 m }, scale: [1.4, 2.2], groves: 200 m, collide_within: 0 }
  white_firs: { use: pine, with: { snow: 0.8 }, per_hectare: 45, between: [4 m, 260 m], on: snow, groves: 70 m, scale: [0.4, 1.1] }
  boulders: { use: boulder, per_hectare: 20, between: [3 m, 50 m], height: { below: 75 m }, scale: [0.4, 1.6] }
  outcrops: { use: boulder, with: { snow: 0.6 }, per_hectare: 14, between: [4 m, 120 m], on: snow, scale: [0.6, 3], groves: 40 m }
  bushes: { use: bush, per_hectare: 220, between: [3 m, 16 m], height: { below: 70 m }, scale: [0.5, 1.3], groves: 20 m }
  tufts: { use: tuft, per_hectare: 4500, between: [50 cm, 9 m], height: { below: 76 m }, scale: [0.6, 1.5] }
  flowers: { use: flowers, per_hectare: 900, between: [2 m, 10 m], on: [grass, meadow], groves: 12 m }
