kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
terrain:
  layers:
    tundra: { height: { above: 50 m } }
