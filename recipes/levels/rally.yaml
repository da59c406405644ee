# The stage against the clock. For other weather, extend it: `extends: [rally, night, rain]`.
extends: outdoors
tracks: [stage]

sky:
  sun: { elevation: 30 deg, heading: 115 deg }

vehicles:
  car: { use: car, grid: 1 }

player:
  seated_in: car

race:
  interval: 10 s
  racers:
    safari: { use: safari }
    blue: { use: car_blue }
