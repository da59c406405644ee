kind: track
centreline:
  points:
    line: { along: 0 }
    far: { along: 300 m }
    side: { along: 150 m, across: 200 m }
features:
  arch: { use: gantry, at: sied + 20 m }
  second: { use: gantry, at: far - 20 }
  third: { use: gantry, at: 5 km }
