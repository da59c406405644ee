# A round patch of sand with a timber edge, too thin to trip on.
kind: prop
let:
  radius: 3.6 m

parts:
  sand:
    cylinder: { from: { up: -3 cm }, to: { up: 4 mm }, radius: radius - 10 cm, segments: 32 }
    material: gravel
    collide: false
  edge:
    lathe:
      profile: [[radius - 22 cm, -2 cm], [radius, -2 cm], [radius, 1 cm], [radius - 22 cm, 1 cm]]
      ring: true
      segments: 32
    material: timber
    collide: false
