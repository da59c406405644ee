kind: prop
let:
  fork: 3 m
  crown: 3.2 m
parts:
  trunk:
    cone: { from: { up: -1 m }, to: { up: fork + crown / 2 }, radius: 48 cm, tip: 25 cm, segments: 6 }
    material: bark
  top:
    sphere: { centre: { up: fork + 1.15 * crown }, radius: { along: crown, up: 0.85 * crown, across: crown }, segments: 8 }
    flat: true
    material: oak_leaves
  bough:
    sphere: { centre: { along: 0.65 * crown, up: fork + 0.55 * crown }, radius: 0.65 * crown, segments: 6 }
    ring: { count: 3, axis: up }
    flat: true
    material: oak_leaves
colliders:
  trunk:
    cylinder: { from: { up: -1 m }, to: { up: fork + crown }, radius: 42 cm }
