# One team's box, with a glazed floor over it. It faces the pit lane along `along`, and a row of them makes the pits.
kind: prop
let:
  width: 14 m
  depth: 9 m
  door: 3.6 m # its height
  floor: 4.6 m
  top: 7.6 m
  half: width / 2
parts:
  shell:
    box: { along: [-depth, 0], up: [-3 m, top], across: [-half, half] }
    material: panel_white
  shutter:
    box: { along: [0, 6 cm], up: [-50 cm, door], across: [50 cm, half - 70 cm] }
    mirror: across
    material: shutter
    collide: false
  fascia:
    box: { along: [0, 60 cm], up: [door + 20 cm, floor], across: [-half, half] }
    material: panel_red
    collide: false
  glazing:
    box: { along: [0, 6 cm], up: [floor + 70 cm, top - 60 cm], across: [40 cm - half, half - 40 cm] }
    material: window
    collide: false
  roof:
    box: { along: [-depth - 20 cm, 80 cm], up: [top, top + 25 cm], across: [-half, half] }
    material: concrete
    collide: false
