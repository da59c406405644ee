# A target on a post, facing along, for the turret to aim at.
kind: prop
let:
  centre: 2.2 m
  radius: 90 cm

parts:
  post:
    box: { along: [-18 cm, -4 cm], up: [-20 cm, centre + 30 cm], across: [-7 cm, 7 cm] }
    material: timber
  board:
    cylinder: { from: { along: -4 cm, up: centre }, to: { along: 0, up: centre }, radius: radius }
    material: panel_red
  outer:
    cylinder: { from: { along: 0, up: centre }, to: { along: 1 cm, up: centre }, radius: radius * 0.75 }
    material: panel_white
    collide: false
  inner:
    cylinder: { from: { along: 1 cm, up: centre }, to: { along: 2 cm, up: centre }, radius: radius * 0.5 }
    material: panel_red
    collide: false
  bull:
    cylinder: { from: { along: 2 cm, up: centre }, to: { along: 3 cm, up: centre }, radius: radius * 0.22 }
    material: panel_yellow
    collide: false
