# A team's tent, with a workbench at the back.
kind: prop
let:
  cloth: panel_red
  half: 2.2 m
  eaves: 2.45 m

parts:
  leg:
    box: { along: [half - 8 cm, half - 2 cm], up: [0, eaves - 10 cm], across: [half - 8 cm, half - 2 cm] }
    material: rail
    mirror: [across, along]
  valance:
    box: { along: [-half, half], up: [eaves - 28 cm, eaves], across: [-half, half] }
    material: panel_white
  roof:
    loft:
      stations:
        eaves: { up: eaves, along: [-half, half], across: [-half, half] }
        sag: { up: eaves + 55 cm, along: [-90 cm, 90 cm], across: [-90 cm, 90 cm] }
        peak: { up: eaves + 130 cm, along: [-5 cm, 5 cm], across: [-5 cm, 5 cm] }
    material: $cloth
  back:
    box: { along: [-half + 4 cm, -half + 6 cm], up: [10 cm, eaves - 20 cm], across: [-half + 5 cm, half - 5 cm] }
    material: $cloth
  chest:
    box: { along: [-half + 25 cm, -half + 90 cm], up: [0, 88 cm], across: [-1.5 m, 40 cm], bevel: 2 cm }
    material: iron
  worktop:
    box: { along: [-half + 20 cm, -half + 95 cm], up: [88 cm, 94 cm], across: [-1.55 m, 45 cm] }
    material: timber
  drum:
    cylinder: { from: {}, to: { up: 88 cm }, radius: 29 cm, bevel: 2 cm, segments: 14 }
    at: { along: -half + 60 cm, across: 1.2 m }
    material: panel_yellow
