# A broad tree to be seen from close by. The track's own trees are far cheaper, since it plants thousands.
kind: prop
let:
  fork: 2.6 m
  middle: 6.2 m # the height of the crown's centre
  crown: 2.9 m
  clumps: 34
  golden_angle: 137.5 deg # a turn by this between clumps spreads them evenly, as seeds are in a sunflower

parts:
  trunk:
    lathe: { profile: [[48 cm, -30 cm], [30 cm, 35 cm], [24 cm, fork], [12 cm, middle]], segments: 8 }
    material: bark
  limb:
    cone: { from: { up: fork - 30 cm }, to: { along: 1.9 m, up: middle - 1.2 m }, radius: 16 cm, tip: 7 cm, segments: 5 }
    ring: { count: 4, axis: up }
    material: bark
  heart:
    sphere: { centre: { up: middle }, radius: crown - 30 cm, segments: 8 }
    material: hedge
  clump:
    repeat: clumps
    let:
      rise: 1 - 1.65 * (index + 0.5) / count # from 1 at the top to -0.65 underneath
      reach: crown * (0.95 + 0.14 * sin(index * 211 deg))
    sphere:
      radius: 1.05 m + 25 cm * sin(index * 97 deg)
      segments: 7
    turn: { yaw: index * 53 deg, pitch: index * 31 deg }
    at:
      along: reach * sqrt(1 - rise * rise) * cos(index * golden_angle)
      across: reach * sqrt(1 - rise * rise) * sin(index * golden_angle)
      up: middle + reach * rise
    material: lime_leaves

colliders:
  trunk: { cylinder: { from: { up: -30 cm }, to: { up: middle }, radius: 30 cm } }
