extends: builtin:track_day
let: { track: oval }
race:
  laps: 1
  racers: { green: null, white: null }
