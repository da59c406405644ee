# Snow that a tyre throws up.
extends: dust
life: [0.7 s, 1.3 s]
modules:
  settle: { gravity: 1.2 m/s2 }
  tint: { colour: ["#ffffff", "#e8eef8"] }
