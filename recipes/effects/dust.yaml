# Kicked up off the road: tyre smoke that is browner and heavier, and follows speed rather than slip.
extends: tyre_smoke
life: [1.2 s, 2.2 s]
inputs:
  speed: { range: [1, 25] } # m/s
modules:
  steady: { by: { slip: [0, 1] } }
  trail: { distance: 70 cm, by: speed }
  wake: { inherit: [20%, 45%] }
  heat: null
  settle: { gravity: 0.2 m/s2 }
  tint: { colour: ["#b39c78", "#c9b99c"] }
  fade:
    opacity: { 0.06: 0.4, 0.45: 0.18 }
    by: { slip: [0.6, 1], speed: [0.4, 1] }
