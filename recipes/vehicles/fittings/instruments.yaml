# Two dials under a hood. The origin is between them, and the driver is behind it.
kind: prop

parts:
  hood:
    box: { along: [-3 cm, 16 cm], up: [-7 cm, 7.5 cm], across: [-16 cm, 16 cm], bevel: 4 cm }
    cut: [recess]
    material: trim
  bezel:
    torus: { centre: { across: 6.3 cm }, axis: along, radius: 4.8 cm, tube: 3 mm, segments: 16 }
    material: alloy
    mirror: across
  dial:
    cylinder:
      from: { along: -1 mm, across: 6.3 cm }
      to: { along: 1 cm, across: 6.3 cm }
      radius: 4.8 cm
      segments: 16
    material: display
    mirror: across
  mark:
    repeat: { dial: 2, step: 9 }
    box: { along: [-2 mm, 0], up: [3.3 cm, 4.3 cm], across: [-1 mm, 1 mm] }
    turn: { roll: (step - 4) * 30 deg }
    at: { across: (dial - 0.5) * 12.6 cm }
    material: head_lamp
  needle:
    repeat: 2
    box: { along: [-4 mm, 0], up: [-5 mm, 4 cm], across: [-1.5 mm, 1.5 mm] }
    turn: { roll: -50 deg }
    at: { across: (index - 0.5) * 12.6 cm }
    material: tail_lamp

tools:
  recess: { box: { along: [-8 cm, 2 mm], up: [-5.6 cm, 5.8 cm], across: [-13 cm, 13 cm], bevel: 2 mm } }
