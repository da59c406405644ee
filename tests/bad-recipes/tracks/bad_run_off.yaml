kind: track
centreline:
  points:
    line: { along: 0 }
    far: { along: 300 m }
    side: { along: 150 m, across: 200 m }
run_off: { material: gravle, width: 900 m }
