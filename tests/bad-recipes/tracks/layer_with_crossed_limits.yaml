kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
terrain:
  layers:
    snow: { height: { above: 90 m, below: 40 m } }
