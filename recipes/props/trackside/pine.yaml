kind: prop
let:
  height: 12 m
  spread: 2.7 m
  tiers: 4
parts:
  trunk:
    cone: { from: { up: -1 m }, to: { up: height / 3 }, radius: 30 cm, tip: 18 cm, segments: 5 }
    material: bark
  boughs:
    repeat: { tier: tiers }
    let:
      share: tier / tiers
    cone:
      from: { up: height * (0.17 + 0.72 * share) }
      to: { up: height * (0.55 + 0.6 * share) }
      radius: spread * (1 - 0.8 * share)
      segments: 7
    turn: { yaw: tier * 25 deg }
    flat: true
    material: needles
colliders:
  trunk:
    cylinder: { from: { up: -1 m }, to: { up: height / 2 }, radius: 28 cm }
