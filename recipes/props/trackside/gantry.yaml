# Stands over the road, which runs along `along`. A track stretches the gap between the legs to fit.
kind: prop
let:
  title: PADDOCK
  gap: 10 m # from the middle to a leg
  leg: 90 cm
  beam: 6.4 m
  top: 8.4 m
  depth: 45 cm
parts:
  leg:
    box: { along: [-depth - 10 cm, depth + 10 cm], up: [-1 m, top + 30 cm], across: [gap, gap + leg], bevel: 6 cm }
    mirror: across
    material: panel_red
  banner:
    box: { along: [-depth, depth], up: [beam, top], across: [-gap, gap] }
    material: panel_navy
  trim:
    repeat: { edge: 2 }
    box: { along: [-depth - 5 cm, depth + 5 cm], up: [beam - 15 cm, beam], across: [-gap, gap] }
    at: { up: edge * (top - beam + 15 cm) }
    material: panel_white
  title_behind:
    text: { text: $title, centre: { along: -depth, up: (beam + top) / 2 }, height: 1.2 m, depth: 3 cm, facing: back }
    material: lettering
  title_ahead:
    text: { text: $title, centre: { along: depth, up: (beam + top) / 2 }, height: 1.2 m, depth: 3 cm, facing: forward }
    material: lettering
  chequer:
    repeat: { square: 8 }
    let:
      side: (top - beam) / 4
      row: floor(square / 2)
      column: 2 * (square - 2 * row) + row - 2 * floor(row / 2)
    box: { along: [-depth - 2 cm, depth + 2 cm], up: [beam, beam + side], across: [gap - side, gap] }
    at: { up: row * side, across: -column * side }
    mirror: across
    material: panel_white
    collide: false
  light_box:
    box: { along: [-20 cm, 20 cm], up: [beam - 85 cm, beam - 15 cm], across: [-1.8 m, 1.8 m] }
    material: iron
  light:
    repeat: { i: 5 }
    cylinder: { from: { along: -26 cm }, to: { along: -20 cm }, radius: 22 cm, segments: 12 }
    at: { up: beam - 50 cm, across: (i - 2) * 70 cm }
    material: start_lamp
    collide: false
