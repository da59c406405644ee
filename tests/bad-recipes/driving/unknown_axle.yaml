kind: vehicle
extends: car
motion:
  wheeled:
    axles:
      back: { drive: 1 }
      rear: { drive: 0 }
