# A garage that a car fits in and a standing person does not. Its mouth is at the origin, facing along.
kind: prop
let:
  headroom: 150 cm
  half_width: 3.2 m # inside
  depth: 8 m
  wall: 35 cm
  outside: half_width + wall
  roof: headroom + 30 cm
  fascia: roof + 75 cm

parts:
  side:
    box: { along: [-depth, 0], up: [0, headroom], across: [half_width, outside] }
    material: brick
    mirror: across
  back:
    box: { along: [-depth - wall, -depth], up: [0, headroom], across: [-outside, outside] }
    material: brick
  roof:
    box: { along: [-depth - wall - 12 cm, 0], up: [headroom, roof], across: [-outside - 12 cm, outside + 12 cm] }
    material: concrete
  lintel:
    box: { along: [0, 10 cm], up: [headroom, roof], across: [-outside - 12 cm, outside + 12 cm] }
    material: panel_yellow
  stripe:
    repeat: { i: 12 }
    extrude:
      along: [10 cm, 10.5 cm]
      outline: [[0, headroom], [28 cm, headroom], [53 cm, roof], [25 cm, roof]]
    at: { across: -outside + i * 60 cm }
    material: iron
    collide: false
  fascia:
    box: { along: [-15 cm, 4 cm], up: [roof, fascia], across: [-outside, outside] }
    material: panel_navy
  warning:
    text: { text: HEADROOM 150 cm, centre: { along: 4 cm, up: (roof + fascia) / 2 }, height: 36 cm }
    material: lettering
  jamb:
    box: { along: [0, 10 cm], up: [0, headroom], across: [half_width, outside] }
    material: panel_yellow
    mirror: across
  vent:
    lathe: { profile: [[18 cm, roof], [18 cm, roof + 45 cm], [32 cm, roof + 45 cm], [4 cm, roof + 65 cm]], segments: 12 }
    at: { along: -depth + 2 m, across: 1.8 m }
    material: rail
    mirror: across
  strip_light:
    box: { along: [-depth + 1 m, -1 m], up: [headroom - 22 cm, headroom - 15 cm], across: [half_width - 4 cm, half_width] }
    material: strip_light
    mirror: across
    collide: false

lights:
  left: { at: { along: -depth / 2, up: 1.2 m, across: half_width - 60 cm }, colour: strip_light, intensity: 1.5, range: 6 m }
  right: { at: { along: -depth / 2, up: 1.2 m, across: 60 cm - half_width }, colour: strip_light, intensity: 1.5, range: 6 m }
