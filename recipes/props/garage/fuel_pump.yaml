# A fuel pump on a kerbed island, with a lit globe. It faces along.
kind: prop
let:
  island: 14 cm
  top: 1.75 m
  face: 24 cm
  side: 34 cm

parts:
  island:
    box: { along: [-55 cm, 55 cm], up: [-5 cm, island], across: [-90 cm, 90 cm], bevel: 5 cm }
    material: kerb_white
  cabinet: { box: { along: [-face, face], up: [0, top], across: [-side, side], bevel: 9 cm }, material: panel_red }
  meter:
    box: { along: [-face - 1 cm, face + 1 cm], up: [top - 52 cm, top - 18 cm], across: [-22 cm, 22 cm], bevel: 1 cm }
    material: display
  price:
    text: { text: "88.8", centre: { along: face + 1 cm, up: top - 35 cm }, height: 12 cm, depth: 2 mm }
    material: lettering
  label: { text: { text: FUEL, centre: { along: face, up: 85 cm }, height: 13 cm, depth: 4 mm }, material: lettering }
  globe:
    sphere: { centre: { up: top + 19 cm }, radius: { along: 12 cm, up: 21 cm, across: 21 cm }, segments: 16 }
    material: lettering
  hose:
    sweep:
      radius: 2 cm
      bend: 20 cm
      path:
        - { along: -10 cm, up: top - 25 cm, across: side - 2 cm }
        - { along: -10 cm, up: top - 35 cm, across: side + 16 cm }
        - { along: -4 cm, up: 35 cm, across: side + 26 cm }
        - { along: 10 cm, up: 35 cm, across: side + 12 cm }
        - { along: 10 cm, up: 105 cm, across: side + 5 cm }
    material: rubber
    collide: false
  nozzle:
    box: { along: [7 cm, 13 cm], up: [102 cm, 124 cm], across: [side - 1 cm, side + 9 cm], bevel: 2 cm }
    material: panel_yellow
    collide: false
