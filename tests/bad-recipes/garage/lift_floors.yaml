kind: level
extends: outdoors
ground: { size: 50 m, material: tarmac }
player: { rig: mannequin, at: { along: 10 m } }
lifts:
  lift: { use: lift_platform, floors: { roof: 8 m, ground: 0 m }, speed: 0 m/s }
items:
  kit: { repairs: 150% }
