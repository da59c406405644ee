extends: gyrocopter
motion:
  wheeled:
    motors:
      rotor: { group: roter }
    forces:
      lift: { trigger: { motor: rotr }, ceiling: [90 m, 50 m] }
