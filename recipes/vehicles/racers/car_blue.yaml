# The car in blue, with another engine note.
extends: car

let:
  paint: paint_blue

sound: v8
