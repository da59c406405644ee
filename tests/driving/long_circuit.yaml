# Nearly 5 km, with room on the grid for hundreds of cars.
kind: track
extends: builtin:dressed_track
width: 13 m
centreline:
  points:
    - { along: 0 m, across: 0 m, up: 0 m }
    - { along: 500 m, across: 0 m, up: 3 m }
    - { along: 800 m, across: 150 m, up: 8 m }
    - { along: 760 m, across: 450 m, up: 12 m }
    - { along: 450 m, across: 520 m, up: 8 m }
    - { along: 380 m, across: 850 m, up: 4 m }
    - { along: 50 m, across: 950 m, up: 0 m }
    - { along: -200 m, across: 650 m, up: 5 m }
    - { along: -600 m, across: 800 m, up: 10 m }
    - { along: -950 m, across: 550 m, up: 6 m }
    - { along: -900 m, across: 120 m, up: 2 m }
    - { along: -550 m, across: 0 m, up: 0 m }
