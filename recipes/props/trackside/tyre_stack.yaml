# Two stacks side by side, which a track stands end to end to make a tyre wall.
kind: prop
let:
  radius: 34 cm
  tyre: 30 cm
  # Radius and height. A corner is placed hundreds of times, so three tyres get one groove each and no more.
  upper_tyre: [[radius - 6 cm, 2 * tyre], [radius, 2.5 * tyre], [radius - 6 cm, 3 * tyre], [0, 2.6 * tyre]]
parts:
  lower_tyres:
    lathe:
      profile: [[radius, -10 cm], [radius, tyre / 2], [radius - 6 cm, tyre], [radius, 1.5 * tyre], [radius - 6 cm, 2 * tyre]]
      segments: 7
    at: { across: radius }
    mirror: across
    material: rubber
  red_tyre:
    lathe: { profile: $upper_tyre, segments: 7 }
    at: { across: radius }
    material: panel_red
  white_tyre:
    lathe: { profile: $upper_tyre, segments: 7 }
    at: { across: -radius }
    material: panel_white
colliders:
  stacks:
    box: { along: [-radius, radius], up: [0, 3 * tyre], across: [-2 * radius, 2 * radius] }
