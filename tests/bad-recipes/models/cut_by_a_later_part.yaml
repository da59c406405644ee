kind: prop
parts:
  block: { box: { along: [0, 1], up: [0, 1], across: [0, 1] }, cut: ball, material: brick }
  ball: { sphere: { radius: 50 cm }, material: iron }
