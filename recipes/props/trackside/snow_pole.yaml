# Marks the edge of a road in deep snow.
kind: prop
parts:
  pole:
    cylinder: { from: { up: -1 m }, to: { up: 2.1 m }, radius: 3.5 cm, segments: 5 }
    material: tape
    collide: false
  band:
    cylinder: { from: { up: 1.6 m }, to: { up: 1.85 m }, radius: 4 cm, segments: 5 }
    material: gloss_black
    collide: false
