# A clipped hedge in a concrete trough. It runs across.
kind: prop
let:
  half_length: 2.4 m

parts:
  trough:
    box: { along: [-55 cm, 55 cm], up: [-5 cm, 45 cm], across: [-half_length, half_length], bevel: 4 cm }
    material: concrete
  hedge:
    box: { along: [-45 cm, 45 cm], up: [25 cm, 115 cm], across: [12 cm - half_length, half_length - 12 cm], bevel: 18 cm }
    material: hedge
