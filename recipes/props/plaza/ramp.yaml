# A ramp to jump. Its foot is at the origin, and it rises along.
kind: prop
let:
  length: 9 m
  height: 1.4 m
  half_width: 3 m
  slope: atan(height / length)

parts:
  deck:
    wedge: { along: [0, length], up: [0, height], across: [-half_width, half_width], rises: forward }
    material: tarmac
  cheek:
    extrude:
      across: [half_width, half_width + 25 cm]
      outline: [[-60 cm, 0], [length + 10 cm, 0], [length + 10 cm, height + 12 cm]]
    material: panel_red
    mirror: across
  # Drawn flat, then tipped up to lie on the deck.
  chevron:
    repeat: { i: 4 }
    extrude:
      up: [0, 6 mm]
      outline:
        - [i * 2 m + 0.6 m, -2.2 m]
        - [i * 2 m + 1.7 m, 0]
        - [i * 2 m + 0.6 m, 2.2 m]
        - [i * 2 m + 1.3 m, 2.2 m]
        - [i * 2 m + 2.4 m, 0]
        - [i * 2 m + 1.3 m, -2.2 m]
    turn: { pitch: slope, about: {} }
    material: panel_yellow
    collide: false
