extends: builtin:outdoors
ground: { size: 2000 m, material: grass }
props:
  tower: { use: block, with: { floors: 9, wall: concrete }, at: { along: 50 m, across: 10 m }, heading: 180 deg }
  flag: { use: builtin:flag, at: { along: 44 m, across: -2 m } }
  planter: { use: builtin:planter, at: { along: 40 m, across: -2 m }, heading: 90 deg }
  kiosk: { use: kiosk, at: { along: 50 m, across: -10 m }, heading: 180 deg }
