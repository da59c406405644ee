# Snowfall, for a level's `effects` with `weather: true`.
kind: effect
life: 2.5 s
cap: 5000
lit: false
texture: glow
modules:
  shower: { rate: 2000/s }
  cloud: { box: { along: 34 m, up: 12 m, across: 34 m } }
  air: { drag: 6/s }
  fall: { wind: { up: -1.6 m/s, across: 0.8 m/s } }
  flurry: { curl: { speed: 0.6 m/s, size: 3 m } }
  flake: { size: { start: [5 cm, 10 cm] } }
  fade: { opacity: { 0: 0, 0.15: 1, 0.85: 1, 1: 0 } }
