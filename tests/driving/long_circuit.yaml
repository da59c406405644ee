# Nearly 5 km, with room on the grid for hundreds of cars.
kind: track
extends: builtin:dressed_track
let: { stretch: 1 }
width: 13 m
centreline:
  points:
    - { along: 0 m, across: 0 m, up: 0 m }
    - { along: 500 m * stretch, across: 0 m, up: 3 m }
    - { along: 800 m * stretch, across: 150 m * stretch, up: 8 m }
    - { along: 760 m * stretch, across: 450 m * stretch, up: 12 m }
    - { along: 450 m * stretch, across: 520 m * stretch, up: 8 m }
    - { along: 380 m * stretch, across: 850 m * stretch, up: 4 m }
    - { along: 50 m * stretch, across: 950 m * stretch, up: 0 m }
    - { along: -200 m * stretch, across: 650 m * stretch, up: 5 m }
    - { along: -600 m * stretch, across: 800 m * stretch, up: 10 m }
    - { along: -950 m * stretch, across: 550 m * stretch, up: 6 m }
    - { along: -900 m * stretch, across: 120 m * stretch, up: 2 m }
    - { along: -550 m * stretch, across: 0 m, up: 0 m }
