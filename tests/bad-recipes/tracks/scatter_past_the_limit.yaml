kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
scatter:
  grass: { use: tuft, per_hectare: 900000 }
