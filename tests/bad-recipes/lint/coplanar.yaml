# The poster's face is in the plane of the wall's.
kind: prop
parts:
  wall: { box: { along: [-20 cm, 0], up: [0, 2 m], across: [-1 m, 1 m] }, material: brick }
  poster: { box: { along: [-1 cm, 0], up: [1 m, 1.5 m], across: [-20 cm, 20 cm] }, material: panel_white }
