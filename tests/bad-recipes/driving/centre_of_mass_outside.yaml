kind: vehicle
extends: car
motion:
  wheeled:
    centre_of_mass: { along: 2 m, up: 40 cm }
