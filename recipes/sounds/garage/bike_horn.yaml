# The car's horn, with smaller trumpets.
kind: sound
extends: horn
let: { low_note: 540 Hz }
