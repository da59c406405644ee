kind: track
centreline:
  points:
    line: { along: 0 }
    far: { along: 300 m }
    side: { along: 150 m, across: 200 m }
features:
  tree: { use: pine, at: 100 m }
  lost: { use: pine, side: left }
