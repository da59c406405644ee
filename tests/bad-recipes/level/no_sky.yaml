kind: level
ground: { size: 50 m, material: grass }
