# The running gear of a fast, rear-driven car, tuned for a keyboard. A vehicle with `front` and `rear` wheels takes
# it with `extends: sports_gear`, and may then override any key. Springs and brakes are given relative to the weight,
# so they still suit when `mass` changes. The baked `spec_sheet` shows what a change does.
kind: vehicle
abstract: true

motion:
  wheeled:
    mass: 1500 kg
    # From the ground midway between the axles. Higher, it rolls more and unloads the inside tyres.
    centre_of_mass: { along: 0 cm, up: 42 cm }

    suspension:
      spring: { frequency: 1.9 Hz } # 1 is a limousine, 3 a racing car
      travel: 15 cm # the weight takes 7 cm of it, which leaves 8 for bumps
      damping: { bump: 0.4, rebound: 0.6 } # shares of critical damping

    tyres:
      grip: 1.3
      sliding_grip: 0.8 # lower makes a slide longer, and harder to catch
      cornering_stiffness: 20 # this is what finishes a turn: more grip alone only runs wide more slowly
      slip_stiffness: 26
      load_sensitivity: 0.1
      mass: 20 kg

    # The stiffer bar at the front and the better tyres at the rear both make the nose give up before the tail.
    axles:
      front: { brake: 0.68, anti_roll: 0.6 }
      rear: { brake: 0.32, anti_roll: 0.3, drive: 1, handbrake: 1, tyres: { grip: 1.4, cornering_stiffness: 25 } }

    # Were there grip enough. Both are past what the tyres give, so both can lock a wheel.
    brakes: { pedal: 1.7 g, handbrake: 1.3 g }

    steering:
      ackermann: 0.9
      # The share of full lock by speed: a little more than the front tyres can use, so a held key is a turn at the limit.
      by_speed:
        - [20 km/h, 1]
        - [40 km/h, 0.72]
        - [60 km/h, 0.42]
        - [90 km/h, 0.25]
        - [140 km/h, 0.15]
        - [220 km/h, 0.1]

    engine:
      torque: 1000 Nm
      curve: # the share of that torque
        - [850 rpm, 0.45]
        - [2500 rpm, 0.85]
        - [4200 rpm, 1]
        - [5800 rpm, 0.88]
        - [7000 rpm, 0.68]
      idle: 850 rpm
      launch: 3000 rpm
      redline: 7000 rpm
      braking: 90 Nm
      flywheel: 0.18 # kg m2

    gearbox:
      automatic: true
      ratios: [3.7, 2.55, 1.92, 1.53, 1.27, 1.08]
      reverse: 5.5
      final_drive: 3.3
      efficiency: 0.88
      shift_time: 120 ms
      differential_lock: 0.4

    # Downforce is grip that comes with speed. Behind the centre of mass, it also steadies the tail.
    aero: { drag_area: 0.75 m2, downforce_area: 0.9 m2, downforce_ahead: -25 cm }

    # Set one to `null` to take it out.
    assists:
      steering_rate: { at_rest: 5, at_speed: 2.2, speed: 140 km/h, unwind: 1.8 } # full locks a second
      turn_in: { strength: 45 deg/s2, from: 7 km/h }
      traction: { slip: 0.1, release: 0.7 s }
      stability: { free_slip: 6 deg, full_slip: 18 deg, strength: 170 deg/s2, damping: 2.5, lift: 45%, levelling: 2.5 }
      anti_lock: { slip: 0.1 }
