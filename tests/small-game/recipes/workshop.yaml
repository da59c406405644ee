# It is not among the game's levels, so neither it nor its gyrocopter is packed.
extends: builtin:outdoors
ground: { size: 100 m, material: concrete }
vehicles:
  gyro: { use: builtin:gyrocopter, at: { along: 6 m } }
