# The car in yellow, with another engine note.
extends: car

let:
  paint: paint_yellow

sound: flat_plane_v8
