kind: track
centreline:
  points:
    - { along: 0 }
    - { along: 300 m, width: -8 m }
    - { along: 150 m, across: 200 m }
