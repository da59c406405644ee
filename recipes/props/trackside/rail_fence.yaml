# A rail: `rails: { use: rail_fence, post: stake, post_spacing: 2.5 m }`.
kind: prop
parts:
  rail:
    repeat: { i: 2 }
    box: { along: [0, 4 m], up: [42 cm, 55 cm], across: [-3 cm, 1 cm] }
    at: { up: i * 45 cm }
    material: timber
    allow: [floating]
