# The level: you on pole, with four rivals behind.
extends: builtin:track_day
let:
  track: circuit
race:
  laps: 3
