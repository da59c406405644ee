# A gyrocopter is a tricycle with motors and forces. The propeller pushes it along, the air that it meets spins the
# rotor, and the rotor lifts it. The vehicle gives it the groups `propeller` and `rotor`.
kind: vehicle
abstract: true
extends: sports_gear

motion:
  wheeled:
    mass: 380 kg
    centre_of_mass: { along: -25 cm, up: 45 cm }
    suspension: { spring: { frequency: 2 Hz }, travel: 16 cm, damping: { bump: 0.7, rebound: 0.9 } }
    tyres: { grip: 0.8, mass: 5 kg }
    axles:
      front: { brake: 0.3, anti_roll: 0 }
      rear: { brake: 0.7, tyres: { grip: 0.9 } }
    brakes: { pedal: 0.7 g, handbrake: 0 g }
    steering:
      by_speed:
        - [10 km/h, 1]
        - [25 km/h, 0.35]
        - [60 km/h, 0.07]
    # Enough to taxi and to back out of a shed.
    engine: { torque: 25 Nm, idle: 1000 rpm, redline: 6500 rpm, braking: 1 Nm, flywheel: 0.005 }
    gearbox: { ratios: [1.2], reverse: 6 }
    aero: { drag_area: 0.9 m2, downforce_area: 0 m2 }
    assists: { turn_in: null, stability: null }

    motors:
      propeller: { trigger: throttle, spin_up: 1.2 s, drag: 1.2, group: propeller, speed: 1300 rpm, revs: true }
      rotor: { trigger: { speed: 65 km/h }, spin_up: 4 s, drag: 0.5, group: rotor, speed: 330 rpm }
    forces:
      push: { trigger: { motor: propeller }, thrust: { along: 5.5 m/s2 }, ceiling: [90 m, 120 m] }
      # Just its weight, so that it flies level until the nose is raised.
      lift: { trigger: { motor: rotor }, thrust: { up: 1 g }, ceiling: [90 m, 120 m] }
      # The controls tilt the rotor, and so do nothing until that turns.
      climb: { trigger: up, scaled_by: { motor: rotor }, thrust: { up: 3 m/s2 }, torque: { pitch: 35 deg/s2 } }
      dive: { trigger: down, scaled_by: { motor: rotor }, thrust: { up: -1 m/s2 }, torque: { pitch: -40 deg/s2 } }
      turn: { trigger: steer, scaled_by: { motor: rotor }, torque: { yaw: 52 deg/s2, roll: 80 deg/s2 } }
      # Banked, yaw would carry the nose down. Steering times steering is positive either way.
      hold_nose: { trigger: steer, scaled_by: steer, thrust: { up: 1.2 m/s2 }, torque: { pitch: 20 deg/s2 } }
      air_brake: { trigger: brake, scaled_by: { speed: 65 km/h }, thrust: { along: -3 m/s2 } }
    # The rotor's disc and the fin make it go where it points. With no lift at all it sinks at 1 g over `up`.
    damping: { along: 0.08, up: 1.8, across: 1.5, turning: 1.8 }
    righting: { rate: 1.8 }

speed_caps: { forward: 100 km/h, reverse: 10 km/h }
turbo: { drive: 1.5, forward: 140 km/h }
water: { depth: 40 cm, drag: 1.5, cap: 0.3 }
unstick: { push: 2 m/s }
camera: { distance: 9 m, turn_rate: 3 }
