# The stage against the clock. For other weather, extend it: `extends: [rally, night, rain]`.
extends: outdoors
tracks: [stage]

sky:
  sun: { elevation: 30 deg, heading: 115 deg }

vehicles:
  car: { use: car, grid: 1 }

player:
  seated_in: car

ambience:
  leap_crowd: { use: crowd_ambience, at: { along: 990 m, across: -148 m }, volume: 0.6 }
  hairpin_crowd: { use: crowd_ambience, at: { along: 1330 m, across: 120 m }, volume: 0.6 }

race:
  interval: 10 s
  racers:
    safari: { use: safari }
    blue: { use: car_blue }
