# The left grip of a handlebar, with its lever. The origin is in the rider's palm.
kind: prop

parts:
  grip:
    cylinder: { from: { across: -6 cm }, to: { across: 6.5 cm }, radius: 1.7 cm, bevel: 5 mm, segments: 10 }
    material: rubber
  clamp: { box: { along: [-2 cm, 4 cm], up: [-2 cm, 2 cm], across: [-9 cm, -5.5 cm], bevel: 8 mm }, material: trim }
  lever:
    sweep:
      radius: 5 mm
      bend: 3 cm
      segments: 6
      path:
        - { along: 3 cm, across: -7 cm }
        - { along: 7 cm, up: -1 cm, across: -3 cm }
        - { along: 7.5 cm, up: -2 cm, across: 7 cm }
    material: alloy
