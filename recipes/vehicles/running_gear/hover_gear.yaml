# How a hover bike moves. It hovers as high as its model stands above the ground.
kind: vehicle
abstract: true

motion:
  hover:
    thrust: 11 m/s2
    braking: 12 m/s2
    reverse_speed: 20 km/h
    drag: 0.3
    grip: 2.5 # low enough that it swings wide, as on ice
    turn_rate: 95 deg/s
    bank: 25 deg
    climb: 5 m/s
    sink: 1.5 m/s
    ceiling: 12 m
    floor_frequency: 1.6 Hz
    rpm: [1000 rpm, 9000 rpm]

speed_caps: { forward: 80 km/h, reverse: 20 km/h }
turbo: { drive: 1.6, forward: 140 km/h }
camera: { distance: 5 m, turn_rate: 4 }
