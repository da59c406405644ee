# Grey puffs that hang where a sliding tyre made them.
kind: effect
life: [1.2 s, 1.5 s]
cap: 3000
texture: { puff: { frames: 4, ragged: 0.8 } }
inputs:
  slip: { range: [0, 1] } # the game sets it: 0 as the tyre lets go, 1 in a full slide
modules:
  # Time alone would leave gaps at speed, and distance alone would give a burnout no smoke.
  steady: { rate: 22/s, by: { slip: [0.3, 1] } }
  trail: { distance: 45 cm }
  patch: { disc: { radius: 12 cm } }
  billow: { launch: { speed: [0.8 m/s, 2 m/s], spread: 55 deg } }
  wake: { inherit: [10%, 30%] }
  air: { drag: 2.5/s }
  heat: { gravity: -0.9 m/s2 }
  swirl: { curl: { speed: 0.55 m/s, size: 1.4 m } }
  swell:
    size: { start: [45 cm, 70 cm], over_life: { 0: 1, 0.25: 2.4, 1: 4 } }
    by: { slip: [0.7, 1] }
  tumble: { rotation: { rate: [-50 deg/s, 50 deg/s] } }
  tint: { colour: ["#e6e6ea", "#cfd1d6"] }
  fade:
    opacity: { 0: 0, 0.06: 0.55, 0.45: 0.25, 1: 0 }
    by: { slip: [0.25, 1] }
