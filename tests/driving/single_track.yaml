# Two wheels in line.
kind: vehicle
extends: mule
let: { half_wheelbase: 72 cm, half_track: 0 cm, end: 30 cm, height: 90 cm }

wheels:
  front: { mirror: null }
  rear: { mirror: null }
parts:
  body: { box: { across: [-12 cm, 12 cm] } }

motion:
  wheeled:
    mass: 260 kg
    centre_of_mass: { up: 45 cm }
    tyres: { mass: 9 kg }
    steering: { lean: 35 deg }
    engine: { torque: 90 Nm, braking: 10 Nm, flywheel: 0.02 }
    aero: { drag_area: 0.45 m2, downforce_area: 0 m2 }
