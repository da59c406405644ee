# A plume to place in a level, over a fire or a chimney.
kind: effect
life: [5 s, 7 s]
cap: 400
texture: { puff: { frames: 4, ragged: 0.8 } }
modules:
  steady: { rate: 7/s }
  rise: { launch: { speed: [1 m/s, 1.6 m/s], spread: 12 deg } }
  heat: { gravity: -0.7 m/s2 }
  air: { drag: 0.5/s }
  breeze: { wind: { across: 1.2 m/s } }
  swell: { size: { start: [50 cm, 70 cm], over_life: [1, 7] } }
  tumble: { rotation: { rate: [-15 deg/s, 15 deg/s] } }
  tint: { colour: ["#b8b6b4", "#d8d9dc"] }
  fade: { opacity: { 0: 0, 0.08: 0.4, 1: 0 } }
