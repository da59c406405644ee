# A tall banner on a pole, caught in a breeze.
kind: prop
let:
  cloth: panel_red
  height: 7 m

parts:
  pole:
    cone: { from: { up: -20 cm }, to: { up: height }, radius: 7 cm, tip: 4 cm, segments: 8 }
    material: panel_white
  finial:
    sphere: { centre: { up: height + 5 cm }, radius: 9 cm, segments: 8 }
    material: panel_yellow
    collide: false
  cloth:
    loft:
      smooth: true
      stations:
        hoist: { across: 3 cm, up: [height - 1.45 m, height - 10 cm], along: [-5 mm, 5 mm] }
        belly: { across: 60 cm, up: [height - 1.5 m, height - 20 cm], along: [17 cm, 18 cm] }
        fold: { across: 125 cm, up: [height - 1.62 m, height - 30 cm], along: [-13 cm, -12 cm] }
        fly: { across: 195 cm, up: [height - 1.75 m, height - 52 cm], along: [15 cm, 16 cm] }
    material: $cloth
    collide: false
