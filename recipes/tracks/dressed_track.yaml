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
  grandstand: { use: grandstand, at: start + 40 m, within: 300 m, side: left, offset: 4 m, stand_in: true }
  # A negative offset is in front of the rail.
  tyres: { use: tyre_stack, where: corners, corner_radius: 45 m, side: outside, offset: -10 cm }
  lamps: { use: lamp_post, every: 40 m, side: left, offset: 50 cm }

scatter:
  pines: { use: pine, per_km: 420, between: [12 m, 110 m], scale: [0.7, 1.5], groves: 130 m, slope: { below: 36 deg }, stand_in: true }
  oaks: { use: oak, per_km: 110, between: [10 m, 90 m], scale: [0.75, 1.4], groves: 90 m, slope: { below: 30 deg }, stand_in: true }
  bushes: { use: builtin:bush, variants: 1, per_km: 120, between: [7 m, 30 m], scale: [0.7, 1.6], groves: 40 m, on: [grass, meadow, woods] }
  # These stand only on land that a map has.
  map_pines: { use: pine, on: map_woods, per_hectare: 45, between: [8 m, 200 m], scale: [0.9, 1.7], collide_within: 60 m }
  map_oaks: { use: oak, on: map_woods, per_hectare: 20, between: [8 m, 200 m], scale: [0.9, 1.5], collide_within: 60 m }
  map_park_trees: { use: oak, on: map_parks, per_hectare: 25, between: [4 m, 300 m], scale: [0.6, 1.1], groves: 60 m }
  map_street_trees: { use: oak, on: map_town, per_hectare: 9, between: [4 m, 250 m], scale: [0.55, 0.95] }
  map_bushes: { use: builtin:bush, variants: 1, on: map_scrub, per_hectare: 80, between: [5 m, 150 m], scale: [0.8, 2] }

# The first two layers lie only on grass, so land of another `material` has neither. Real heights replace the hills.
terrain:
  hills: { height: 15 m, size: 240 m, rim: 210 m }
  erosion: { depth: 14 m, size: 320 m }
  layers:
    meadow: { on: grass, noise: { size: 90 m, cover: 0.3 }, from_road: { above: 9 m } }
    woods: { material: needles, on: [grass, meadow], noise: { size: 260 m, cover: 0.55 }, from_road: { above: 110 m, fade: 30 m }, stand_in: true }
    map_town: { material: paving, mapped: town, slope: { below: 36 deg, fade: 4 deg } }
    map_fields: { material: meadow, mapped: fields }
    map_scrub: { material: heath, mapped: scrub }
    map_parks: { material: grass, mapped: parks }
    map_woods: { material: needles, mapped: woods }
    map_sand: { material: sand, mapped: sand }

# What is built of a file from OpenStreetMap, besides its road. Set any of these to `null` to leave it out.
map:
  pit_lane: { verge: concrete, garages: builtin:pit_garage }
  streets:
    verge: paving
    rails: { offset: 1.1 m }
    run_off: { where: nowhere }
  tunnels: { use: builtin:road_tunnel, ends: builtin:road_tunnel_portal }
  surfaces:
    { concrete: concrete, paving_stones: paving, sett: paving, cobblestone: paving, gravel: gravel, fine_gravel: gravel,
      compacted: dirt, unpaved: dirt, dirt: dirt, earth: dirt, ground: dirt, clay: dirt, sand: sand, grass: grass, snow: snow, ice: snow }
  buildings:
    colours: ["#e6dcc6", "#e9e4da", "#e4c9a0", "#dfb29a", "#d9d3c4", "#ead9a8", "#c9c6c0", "#d8a888"]
    joinery: "#efece6"
    flat_roofs: "#8e8a84"
  grandstands: grandstand
  water: open_water
