kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
race:
  splits: { late: 590 m }
