# A circuit through a few points. For a real one, write `centreline: { file: my_lap.gpx }`.
extends: builtin:dressed_track
width: 12 m
centreline:
  points:
    start: { along: 0, across: 0 }
    braking: { along: 140 m, across: 0 }
    hairpin: { along: 215 m, across: 70 m, up: 3 m }
    esses: { along: 110 m, across: 130 m, up: 6 m }
    crest: { along: 0, across: 200 m, up: 8 m }
    sweep: { along: -190 m, across: 120 m, up: 3 m }
    onto_straight: { along: -130 m, across: 0 }
