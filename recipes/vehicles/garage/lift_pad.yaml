# A ducted fan that glows, for the hover bike to stand on. The origin is the middle of its underside.
kind: prop

let:
  paint: paint
  radius: 27 cm
  height: 17 cm

parts:
  duct:
    lathe:
      ring: true
      profile:
        - [radius - 6 cm, 3 cm]
        - [radius - 1 cm, 3 cm]
        - [radius + 2 cm, height, 5 cm]
        - [radius - 6 cm, height, 3 cm]
    material: $paint
  halo: { torus: { centre: { up: 2.5 cm }, radius: radius - 3 cm, tube: 2.5 cm }, material: hover_glow }
  core: { cylinder: { from: { up: 1 cm }, to: { up: 4 cm }, radius: radius - 4 cm }, material: hover_glow }
  boss: { lathe: { profile: [[7 cm, 3 cm], [7 cm, height, 6 cm], [0, height]], segments: 12 }, material: dark_metal }
  vane:
    box: { along: [5 cm, radius - 5 cm], up: [-3 mm, 3 mm], across: [-3 cm, 3 cm] }
    turn: { roll: 30 deg }
    at: { up: height - 6 cm }
    ring: { count: 9 }
    material: iron
