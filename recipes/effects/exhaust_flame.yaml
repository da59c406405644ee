# Unburnt fuel lighting in the tailpipe when the throttle shuts at high revs.
kind: effect
life: [70 ms, 140 ms]
cap: 400
space: local # it stays on the pipe, however fast the car goes
blend: additive
texture: { flame: { frames: 8 } }
modules:
  pop: { burst: 10 }
  crackle: { rate: 70/s }
  mouth: { disc: { radius: 15 mm } }
  jet: { launch: { speed: [2.5 m/s, 6 m/s], spread: 7 deg } }
  air: { drag: 7/s }
  flare: { size: { start: [9 cm, 13 cm], over_life: { 0: 0.8, 0.5: 1.9, 1: 1.2 } } }
  flicker: { flipbook: { cycles: 1 } }
  turn: { rotation: {} }
  burn: { colour: { 0: "#6f8cff", 0.3: "#ffb347", 1: "#e8400c" } }
  glow: { brightness: [5, 2] }
  fade: { opacity: { 0.5: 0.8, 1: 0 } }
