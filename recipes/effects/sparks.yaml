# Steel on steel, where a body rubs a rail.
kind: effect
life: [0.35 s, 1 s]
cap: 1500
draw: { stretched: { time: 22 ms } }
blend: additive
texture: streak
inputs:
  speed: { range: [1, 30] } # of the rubbing, in m/s
modules:
  strike: { burst: 25, by: speed }
  grind: { rate: 600/s, by: speed }
  spray: { launch: { speed: [2 m/s, 8 m/s], spread: 50 deg } }
  carried: { inherit: [70%, 100%] }
  weight: { gravity: 1 g }
  air: { drag: 1.2/s }
  skip: { bounce: { keep: 0.45, slide: 0.7 } }
  grain: { size: { start: [3 cm, 6 cm], over_life: [1, 0.5] } }
  cooling: { colour: { 0: "#fff3d0", 0.3: "#ffb040", 1: "#e03808" } }
  glow: { brightness: [9, 2] }
  fade: { opacity: { 0.7: 1, 1: 0 } }
