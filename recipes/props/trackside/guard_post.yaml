# Stands behind `guard_rail`, in the same frame.
kind: prop
parts:
  post:
    box: { along: [-5 cm, 5 cm], up: [-30 cm, 78 cm], across: [9 cm, 20 cm] }
    material: rail
