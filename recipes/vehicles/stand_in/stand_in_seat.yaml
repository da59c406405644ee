# A seat on a post. The origin is the rider's hips, which are `height` above the foot of the post.
kind: prop
abstract: true

let:
  height: 50 cm
  recline: 15 deg

parts:
  post: { cylinder: { from: { up: -height - 2 cm }, to: { up: -13 cm }, radius: 7 cm }, material: dark_metal }
  cushion: { box: { along: [-18 cm, 20 cm], up: [-16 cm, -9 cm], across: [-19 cm, 19 cm], bevel: 3 cm }, material: leather }
  back:
    box: { along: [-19 cm, -14 cm], up: [-10 cm, 32 cm], across: [-18 cm, 18 cm], bevel: 2 cm }
    turn: { pitch: recline }
    material: leather
