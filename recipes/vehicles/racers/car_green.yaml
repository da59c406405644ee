# The car in green, with another engine note.
extends: car

let:
  paint: paint_green

sound: six
