kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
race:
  start: 400 m
  finish: 300 m
