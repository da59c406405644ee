# The mist behind a tyre on a wet road.
extends: dust
life: [0.45 s, 0.8 s]
modules:
  trail: { distance: 50 cm }
  wake: { inherit: [35%, 60%] }
  settle: { gravity: 1.5 m/s2 }
  tint: { colour: ["#dfe6ee", "#c9d2dc"] }
  fade:
    opacity: { 0.06: 0.3, 0.45: 0.12 }
    by: { slip: [0.8, 1], speed: [0, 1] }
