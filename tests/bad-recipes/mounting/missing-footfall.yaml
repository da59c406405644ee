kind: vehicle
extends: builtin:horse
motion:
  walker:
    gaits:
      canter:
        speed: 5 m/s
        stride: 3 m
        stance: 1.2
        lift: 30 cm
        footfalls: { hind_leg_left: 0, hind_leg_right: 0.3, front_leg_left: 0.3, front_leg_rihgt: 0.6 }
