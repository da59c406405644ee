kind: prop
groups:
  arm: { parent: hand }
  hand: { parent: arm }
parts:
  ball: { sphere: { radius: 50 cm }, material: iron, group: hand }
