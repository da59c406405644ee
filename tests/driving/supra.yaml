# A 2020 Supra: 1,540 kg and 335 hp. A magazine measured 1.07 g, 45.1 m from 70 mph, and 3.8 s to 60 mph
# after the first foot.
kind: vehicle
extends: mule
let: { half_wheelbase: 123.5 cm }

motion:
  wheeled:
    mass: 1540 kg
    centre_of_mass: { along: 0 cm, up: 47 cm }
    tyres: { grip: 1.2 }
    axles:
      rear: { tyres: { grip: 1.28 } }
    engine:
      torque: 495 Nm
      curve: [[800 rpm, 0.5], [1600 rpm, 1], [4500 rpm, 1], [5000 rpm, 0.964], [6500 rpm, 0.741], [7000 rpm, 0.65]]
    gearbox: { ratios: [5.25, 3.36, 2.172, 1.72, 1.316, 1, 0.822, 0.64], final_drive: 3.15, efficiency: 0.9, shift_time: 80 ms, shift_drive: 0.7 }
    aero: { drag_area: 0.64 m2, downforce_area: 0 m2 }
    assists: { turn_in: null }
