extends: builtin:outdoors
sky:
  ground: racing_red
ground: { size: 60 m, material: grass }
props:
  crate: { use: crate, at: { along: 6 m } }
  sign: { use: builtin:sign, with: { title: WELCOME }, at: { along: 9 m, across: 3 m }, heading: 180 deg }
vehicles:
  gun: { use: builtin:turret, at: { along: 8 m, across: -5 m } }
