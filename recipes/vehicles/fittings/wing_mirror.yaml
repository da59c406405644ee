# A left-hand door mirror. The origin is the foot of its stalk.
kind: prop

parts:
  stalk:
    box: { along: [-4 cm, 4 cm], up: [0, 8 cm], across: [-1 cm, 4 cm], top: { across: [7 cm, 12 cm] }, bevel: 1 cm }
    material: gloss_black
  shell:
    loft:
      round: 4 cm
      bevel: 1 cm
      stations:
        rim: { along: -6 cm, up: [6 cm, 17 cm], across: [5 cm, 26 cm] }
        middle: { along: 0, up: [6.3 cm, 16.5 cm], across: [5 cm, 24 cm] }
        nose: { along: 6 cm, up: [8 cm, 13 cm], across: [6 cm, 15 cm] }
    material: gloss_black
  glass:
    extrude:
      along: [-6.3 cm, -5 cm]
      round: 3 cm
      outline: [[6.5 cm, 7.5 cm], [24.5 cm, 7.5 cm], [24.5 cm, 15.5 cm], [6.5 cm, 15.5 cm]]
    material: chrome
