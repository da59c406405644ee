# Holds up `tape` or a `rail_fence`, in the same frame.
kind: prop
let:
  half: 3 cm
parts:
  stake:
    box: { along: [-half, half], up: [-60 cm, 1.12 m], across: [5 mm, 5 mm + 2 * half] }
    material: timber
    collide: false
