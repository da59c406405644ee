kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
terrain:
  layers:
    meadow: { noise: { size: 50 m } }
scatter:
  trees: { use: pine, per_hectare: 20, on: medow }
