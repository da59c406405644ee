# The lamp hangs 10 cm above its post.
kind: prop
parts:
  post: { box: { along: [-5 cm, 5 cm], up: [0, 2 m], across: [-5 cm, 5 cm] }, material: iron }
  lamp: { box: { along: [-20 cm, 20 cm], up: [2.1 m, 2.3 m], across: [-20 cm, 20 cm] }, material: head_lamp }
