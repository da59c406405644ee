# Any one circuit, with the player on pole. `paddock play --track FILE` extends this and sets `track`.
kind: level
extends: outdoors
abstract: true
let:
  track: circuit

tracks: [$track]

vehicles:
  car: { use: car, grid: 1 }

player:
  seated_in: car

# Racers take the grid in this order, behind pole. `pace` is the share of the tyres' grip that each dares to use.
race:
  laps: 3
  racers:
    blue: { use: car_blue, pace: 0.96 }
    yellow: { use: car_yellow, pace: 0.95 }
    green: { use: car_green, pace: 0.94 }
    white: { use: car_white, pace: 0.93 }
