# A left stirrup on its leather, which runs up over the horse's side. The origin is under the ball of the foot.
kind: prop

let:
  drop: 58 cm # from the saddle

parts:
  tread: { box: { along: [-2.5 cm, 2.5 cm], up: [-1 cm, 0], across: [-7 cm, 7 cm] }, material: dark_metal }
  iron:
    sweep:
      radius: 6 mm
      segments: 6
      bend: 6.5 cm
      path:
        - { up: -5 mm, across: 6.5 cm }
        - { up: 13 cm, across: 6.5 cm }
        - { up: 13 cm, across: -6.5 cm }
        - { up: -5 mm, across: -6.5 cm }
    material: alloy
  leather:
    sweep:
      outline: [[-1.5 cm, -3 mm], [1.5 cm, -3 mm], [1.5 cm, 3 mm], [-1.5 cm, 3 mm]]
      bend: 12 cm
      path: [{ up: 12.5 cm }, { up: drop - 18 cm, across: -6 cm }, { up: drop - 4 cm, across: -24 cm }]
    material: tack
