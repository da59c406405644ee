extends: builtin:dressed_track
width: 12 m
centreline:
  points:
    start: { along: 0, across: 0 }
    braking: { along: 60 m, across: 0 }
    first: { along: 105 m, across: 45 m }
    back: { along: 60 m, across: 90 m }
    far: { along: -80 m, across: 90 m }
    last: { along: -125 m, across: 45 m }
    onto_straight: { along: -80 m, across: 0 }
