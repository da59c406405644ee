kind: track
centreline:
  points:
    line: { along: 0 }
    far: { along: 300 m }
    side: { along: 150 m, across: 200 m }
features:
  arch: { use: gantry, at: far }
  twin: { use: gantry, at: far }
