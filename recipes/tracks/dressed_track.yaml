# What `paddock map track` and `paddock play --track` put round a circuit file.
# For the same in a project, write `extends: builtin:dressed_track` and add a `centreline`.
kind: track
abstract: true

kerbs: { where: corners }
run_off: { material: gravel, width: 9 m, where: corners, side: outside, corner_radius: 110 m }
rails: { offset: 4 m }

# A prop that would land on a road, or in another prop, is left out.
features:
  gantry: { use: gantry, at: start, within: 60 m }
  grandstand: { use: grandstand, at: start + 40 m, within: 300 m, side: left, offset: 4 m }
  # A negative offset is in front of the rail.
  tyres: { use: tyre_stack, where: corners, corner_radius: 45 m, side: outside, offset: -10 cm }
  lamps: { use: lamp_post, every: 40 m, side: left, offset: 50 cm }

scatter:
  pines: { use: pine, per_km: 420, between: [12 m, 110 m], scale: [0.7, 1.5], groves: 130 m, slope: { below: 36 deg } }
  oaks: { use: oak, per_km: 110, between: [10 m, 90 m], scale: [0.75, 1.4], groves: 90 m, slope: { below: 30 deg } }
  bushes: { use: builtin:bush, variants: 1, per_km: 120, between: [7 m, 30 m], scale: [0.7, 1.6], groves: 40 m, on: [grass, meadow, woods] }

# The layers lie only on grass, so land of another `material` has none of them.
terrain:
  hills: { height: 15 m, size: 240 m, rim: 210 m }
  erosion: { depth: 14 m, size: 320 m }
  layers:
    meadow: { on: grass, noise: { size: 90 m, cover: 0.3 }, from_road: { above: 9 m } }
    woods: { material: needles, on: [grass, meadow], noise: { size: 260 m, cover: 0.55 }, from_road: { above: 110 m, fade: 30 m } }
