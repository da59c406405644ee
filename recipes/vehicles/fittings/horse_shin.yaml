# A horse's leg from the knee or hock to the ground.
kind: prop

let:
  joint: 50 cm
  fetlock: 16 cm
  sock: mane

parts:
  cannon:
    loft:
      round: 1 m
      bevel: 2 cm
      stations:
        top: { up: joint + 6 cm, along: [-3 cm, 3.5 cm], across: [-3 cm, 3 cm] }
        joint: { up: joint - 1 cm, along: [-5.5 cm, 6 cm], across: [-5 cm, 5 cm] }
        upper: { up: joint - 12 cm, along: [-4 cm, 3.5 cm], across: [-3.2 cm, 3.2 cm] }
        lower: { up: fetlock + 8 cm, along: [-4 cm, 3.2 cm], across: [-3 cm, 3 cm] }
        fetlock: { up: fetlock, along: [-5.5 cm, 4.5 cm], across: [-4.4 cm, 4.4 cm] }
        pastern: { up: fetlock - 6 cm, along: [-2.5 cm, 6 cm], across: [-3.8 cm, 3.8 cm] }
        coronet: { up: 5 cm, along: [-3 cm, 8.5 cm], across: [-5 cm, 5 cm] }
    material: mane
  sock:
    out_of: cannon
    box: { along: [-10 cm, 10 cm], up: [0, fetlock + 12 cm], across: [-10 cm, 10 cm] }
    material: $sock
  hoof:
    cone:
      from: { along: 3.5 cm }
      to: { along: 3.5 cm, up: 7 cm }
      radius: 7 cm
      tip: 5.6 cm
      bevel: 5 mm
      segments: 16
    material: hoof
