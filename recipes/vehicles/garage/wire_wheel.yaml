# A spoked wheel with a round tyre, for a bike that leans. Its origin is the hub.
kind: prop

let:
  radius: 32 cm
  width: 12 cm
  hub: 6 cm # its radius
  wire: 2.5 mm # a spoke's radius
  rim_metal: alloy
  rim: radius - 0.85 * width
  flange: 4 cm # from the centre line

parts:
  tyre: { torus: { axis: across, radius: radius - width / 2, tube: width / 2, segments: 36 }, material: rubber }
  rim:
    lathe:
      axis: across
      ring: true
      segments: 36
      profile:
        - [rim - 2.2 cm, 0]
        - [rim - 1 cm, -0.4 * width]
        - [rim + 5 mm, -0.4 * width]
        - [rim + 5 mm, 0.4 * width]
        - [rim - 1 cm, 0.4 * width]
    material: $rim_metal
  hub:
    cylinder:
      from: { across: -flange - 5 mm }
      to: { across: flange + 5 mm }
      radius: hub
      bevel: 5 mm
      segments: 14
    material: alloy
  # Spokes leave the hub at a tangent, half of them each way, so that they cross.
  spoke:
    repeat: 2
    let: { side: 2 * index - 1 }
    cylinder:
      from: { along: side * 0.8 * hub, across: side * flange }
      to: { up: rim - 1.5 cm }
      radius: wire
      segments: 4
    turn: { pitch: index * 180 deg / 14 }
    ring: { count: 14, axis: across }
    material: alloy
