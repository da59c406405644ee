kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
terrain:
  lakes:
    flood: { along: [200 m, 400 m], across: [-60 m, 60 m], up: 3 m }
