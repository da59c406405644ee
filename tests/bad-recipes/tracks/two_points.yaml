kind: track
centreline:
  points: [{ along: 0 }, { along: 100 m }, { along: 0 }]
