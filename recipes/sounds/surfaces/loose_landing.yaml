# A landing on earth or stones, which are thrown about.
extends: hard_landing
let: { debris_pitch: 2000 Hz, debris_time: 0.65 s, debris_q: 0.7 }
