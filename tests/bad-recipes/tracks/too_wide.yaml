kind: track
width: 20 m
centreline:
  points: [{ along: 0 }, { along: 20 m }, { along: 10 m, across: 15 m }]
