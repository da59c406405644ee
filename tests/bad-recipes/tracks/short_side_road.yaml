kind: track
centreline:
  points:
    line: { along: 0 }
    far: { along: 300 m }
    side: { along: 150 m, across: 200 m }
side_roads:
  stub:
    centreline:
      points: [{ along: 300 m }, { along: 310 m, across: -8 m }]
