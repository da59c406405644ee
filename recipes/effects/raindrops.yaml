# Rain, for a level's `effects` with `weather: true`.
kind: effect
life: 0.9 s
cap: 4000
draw: { stretched: { time: 40 ms } }
lit: false
texture: streak
modules:
  shower: { rate: 4000/s }
  cloud: { box: { along: 30 m, up: 7 m, across: 30 m } }
  air: { drag: 12/s }
  fall: { wind: { up: -10 m/s, across: 1.5 m/s } }
  drop: { size: { start: [1.4 cm, 2.4 cm] } }
  tint: { colour: "#aab6c6" }
  fade: { opacity: { 0: 0, 0.2: 0.5, 0.9: 0.5, 1: 0 } }
