# The car in white, with another engine note.
extends: car

let:
  paint: paint_white

sound: four
