# A tubular guard with two spot lamps. The origin is on the front of the bumper, at its foot.
kind: prop

parts:
  hoop:
    sweep:
      radius: 2.5 cm
      bend: 10 cm
      path:
        - { along: -16 cm, across: 42 cm }
        - { along: 9 cm, across: 42 cm }
        - { along: 7 cm, up: 54 cm, across: 38 cm }
        - { along: 7 cm, up: 54 cm, across: -38 cm }
        - { along: 9 cm, across: -42 cm }
        - { along: -16 cm, across: -42 cm }
    material: iron
  crossbar:
    cylinder: { from: { across: 40 cm }, to: { across: -40 cm }, radius: 2 cm, segments: 10 }
    at: { along: 8 cm, up: 22 cm }
    material: iron
  lamp:
    lathe: { axis: along, profile: [[4 cm, -5 cm], [10 cm, -2 cm, 3 cm], [10 cm, 5 cm]], segments: 20 }
    at: { along: 9 cm, up: 33 cm, across: 17 cm }
    material: gloss_black
    mirror: across
  lens:
    cylinder: { from: { along: 4 cm }, to: { along: 6 cm }, radius: 8.5 cm, bevel: 1 cm, segments: 20 }
    at: { along: 9 cm, up: 33 cm, across: 17 cm }
    material: head_lamp
    mirror: across
