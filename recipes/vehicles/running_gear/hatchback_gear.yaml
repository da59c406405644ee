# A light, front-driven car with a revvy engine. It runs wide on the throttle and tucks in off it.
kind: vehicle
abstract: true
extends: sports_gear

motion:
  wheeled:
    mass: 1150 kg
    centre_of_mass: { along: 28 cm, up: 44 cm }
    tyres: { grip: 1.25 }
    # A stiff rear bar keeps the weight on the driven wheels in a corner.
    axles:
      front: { brake: 0.76, anti_roll: 0.2, drive: 1 }
      rear: { brake: 0.24, anti_roll: 0.4, drive: 0, tyres: { grip: 1.3 } }
    engine: { torque: 380 Nm, braking: 45 Nm, flywheel: 0.12 }
    gearbox: { final_drive: 4.1 }
    aero: { drag_area: 0.7 m2, downforce_area: 0.2 m2 }
