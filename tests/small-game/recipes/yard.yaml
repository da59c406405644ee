extends: builtin:outdoors
ground: { size: 300 m, material: concrete }
vehicles:
  bike: { use: builtin:motorbike, at: { along: 6 m } }
  pony: { use: builtin:horse, at: { along: 6 m, across: 8 m } }
