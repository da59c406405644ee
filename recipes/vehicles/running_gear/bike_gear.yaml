# The running gear of a motorbike, for a vehicle with one `front` and one `rear` wheel in line. It leans into turns,
# picks itself up after a fall, and hops where a car would use its handbrake.
kind: vehicle
abstract: true
extends: sports_gear
tags: [bike] # for the riding pose

motion:
  wheeled:
    mass: 260 kg # with its rider
    centre_of_mass: { along: 2 cm, up: 45 cm } # lower than a real one's, so that full throttle lifts no wheel
    suspension: { spring: { frequency: 2 Hz }, travel: 16 cm }
    tyres: { grip: 1.15, mass: 9 kg }
    axles:
      front: { brake: 0.7, anti_roll: 0 }
      rear: { brake: 0.3, anti_roll: 0, tyres: { grip: 1.3 } }
    brakes: { pedal: 1 g, handbrake: 0 g }
    steering:
      lean: 40 deg
      # A short wheelbase needs far less lock than a car's. These give about 0.9 g.
      by_speed:
        - [15 km/h, 1]
        - [30 km/h, 0.36]
        - [50 km/h, 0.14]
        - [90 km/h, 0.055]
        - [160 km/h, 0.025]
    engine: { torque: 62 Nm, braking: 8 Nm, flywheel: 0.015 }
    gearbox: { ratios: [2.9, 2.1, 1.65, 1.35, 1.15], reverse: 4, final_drive: 4 }
    aero: { drag_area: 0.45 m2, downforce_area: 0 m2 }
    assists: { turn_in: null }
    hop: { height: 55 cm, ahead: 1 cm }
    righting: { from: 55 deg, rate: 6 } # for when it lands on its nose, which leaning cannot mend

speed_caps: { forward: 100 km/h, reverse: 10 km/h }
turbo: { drive: 1.4, forward: 150 km/h, reverse: 16 km/h }
water: { depth: 40 cm, drag: 1.2, cap: 0.3 }
unstick: { push: 2 m/s }
camera: { distance: 4.2 m, turn_rate: 6 }
