# A heavy, tall vehicle with all four wheels driven: a pickup or an off-roader.
kind: vehicle
abstract: true
extends: sports_gear

motion:
  wheeled:
    mass: 2100 kg
    centre_of_mass: { along: 12 cm, up: 58 cm }
    suspension: { spring: { frequency: 1.5 Hz }, travel: 26 cm }
    # Modest tyres, so that it slides well before it would tip.
    tyres: { grip: 1.05, cornering_stiffness: 15, slip_stiffness: 20, mass: 30 kg }
    axles:
      front: { anti_roll: 0.8, drive: 0.4 }
      rear: { anti_roll: 0.5, drive: 0.6, tyres: { grip: 1.12, cornering_stiffness: 19 } }
    engine: { torque: 700 Nm, launch: 2400 rpm, redline: 6000 rpm, flywheel: 0.3 }
    gearbox: { final_drive: 4.1, shift_time: 200 ms, differential_lock: 0.6 }
    aero: { drag_area: 1.3 m2, downforce_area: 0 m2 }
