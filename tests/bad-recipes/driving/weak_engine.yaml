kind: vehicle
extends: car
motion:
  wheeled:
    engine: { torque: 1 Nm }
