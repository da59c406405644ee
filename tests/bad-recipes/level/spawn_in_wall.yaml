kind: level
extends: outdoors
ground: { size: 50 m, material: grass }
props:
  wall: { use: wall, at: { across: 30 cm } }
player:
  at: { along: 1 m }
