# Like every prop that stands beside a road, it faces the road along its own `along`.
kind: prop
let:
  height: 9 m
  reach: 2.4 m
  head: height + 50 cm
parts:
  pole:
    cone: { from: { up: -50 cm }, to: { up: height }, radius: 13 cm, tip: 7 cm, segments: 6 }
    material: rail
  arm:
    cylinder: { from: { up: height - 10 cm }, to: { along: reach, up: head }, radius: 5 cm, segments: 5 }
    material: rail
    collide: false
  hood:
    box: { along: [reach - 15 cm, reach + 75 cm], up: [head - 8 cm, head + 8 cm], across: [-18 cm, 18 cm] }
    material: iron
    collide: false
  lens:
    box: { along: [reach + 5 cm, reach + 68 cm], up: [head - 12 cm, head - 8 cm], across: [-13 cm, 13 cm] }
    material: panel_white
    collide: false
