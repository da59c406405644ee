kind: level
extends: builtin:track_day
let: { track: hill_climb }
