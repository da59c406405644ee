kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
scatter:
  firs: { use: pine, per_hectare: 20, height: { above: 900 m } }
