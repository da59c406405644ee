# One segment, which a track repeats and bends to the road. The gap between the walls is stretched to fit.
kind: prop
let:
  length: 8 m
  gap: 8 m # from the middle to a wall
  wall: 60 cm
  shoulder: 4.6 m
  ceiling: 6.2 m
  haunch: 2 m
  roof: ceiling + wall
parts:
  wall:
    box: { along: [0, length], up: [-1 m, shoulder], across: [gap, gap + wall] }
    mirror: across
    material: concrete
  haunch:
    extrude:
      along: [0, length]
      outline: [[gap, shoulder], [gap + wall, shoulder], [gap + wall, roof], [gap - haunch, roof], [gap - haunch, ceiling]]
    mirror: across
    material: concrete
  ceiling:
    box: { along: [0, length], up: [ceiling, roof], across: [haunch - gap, gap - haunch] }
    material: concrete
  bank:
    extrude: { along: [0, length], outline: [[gap + wall, -4 m], [gap + 17 m, -4 m], [gap + 5 m, roof - 1.5 m], [gap + wall, roof]] }
    mirror: across
    material: grass
  turf:
    extrude: { along: [0, length], outline: [[-gap - wall, roof], [gap + wall, roof], [gap / 2, roof + 90 cm], [-gap / 2, roof + 90 cm]] }
    material: grass
  stripe:
    box: { along: [0, length], up: [1.4 m, 1.9 m], across: [gap - 3 cm, gap] }
    mirror: across
    material: panel_red
    collide: false
  lamp:
    box: { along: [length / 4, length * 3 / 4], up: [ceiling - 12 cm, ceiling], across: [gap / 2 - 15 cm, gap / 2 + 15 cm] }
    mirror: across
    material: tunnel_lamp
    collide: false
lights:
  lamps: { at: { along: length / 2, up: ceiling - 1.5 m }, colour: tunnel_lamp, intensity: 22, range: 20 m }
