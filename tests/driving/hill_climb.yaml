# An open road, which is raced once from end to end.
kind: track
width: 9 m
centreline:
  closed: false
  points:
    - { along: 0 m, across: 0 m, up: 0 m }
    - { along: 150 m, across: 0 m, up: 3 m }
    - { along: 260 m, across: 60 m, up: 12 m }
    - { along: 220 m, across: 170 m, up: 22 m }
    - { along: 340 m, across: 280 m, up: 33 m }
    - { along: 480 m, across: 300 m, up: 36 m }
