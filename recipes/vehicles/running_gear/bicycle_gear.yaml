# A bicycle's running gear: a motorbike's, with the rider's legs for an engine. The vehicle gives it the group `crank`.
kind: vehicle
abstract: true
extends: bike_gear

motion:
  wheeled:
    mass: 90 kg
    centre_of_mass: { along: 0 cm, up: 50 cm }
    suspension: { spring: { frequency: 3 Hz }, travel: 7 cm } # the give of tyres and knees
    tyres: { mass: 2 kg }
    brakes: { pedal: 0.65 g }
    steering:
      lean: 30 deg
      by_speed:
        - [10 km/h, 1]
        - [20 km/h, 0.38]
        - [40 km/h, 0.1]
    engine: null
    gearbox: null
    pedals: { power: 600 W, cadence: 120 rpm, gears: [1.3, 1.9, 2.6, 3.4], crank: crank }
    hop: { height: 35 cm }

# The turbo is a sprint.
speed_caps: { forward: 26 km/h, reverse: 5 km/h }
turbo: { drive: 1.7, forward: 40 km/h, reverse: 5 km/h }
camera: { distance: 3.6 m }
