# The scene of tests/peers/quarks_smoke.mjs: 100,000 live particles under the same forces.
kind: effect
life: 1.5 s
cap: 110000
texture: puff
modules:
  source: { rate: 100000 / 1.5 s }
  ball: { sphere: { radius: 2 m } }
  outward: { launch: { speed: [1 m/s, 3 m/s], spread: 180 deg } }
  heat: { gravity: -0.5 m/s2 }
  air: { drag: 1/s }
  swirl: { curl: { speed: 1 m/s, size: 2 m } }
  swell: { size: { start: [30 cm, 60 cm], over_life: [1, 1.9, 2.55, 3] } }
  tint: { colour: ["#e7e7e7", "#bcbcbc"] }
  fade: { opacity: [0.6, 0] }
