# Every colour and material of the project. Change one here, and all that wears it follows.
kind: palette

# Colours that several materials share. Any CSS spelling will do; quote it if it has a `#` or a comma.
colours:
  racing_red: "#c8161d"
  signal_yellow: "#f5b81c"
  navy: "#14233c"
  chalk: "#e9e7e1"

# The sounds that several surfaces share.
let:
  kerb_sounds: { rolling: tyres_on_kerb }
  turf_sounds: { rolling: tyres_on_grass, sliding: tyres_on_grass, landing: loose_landing }
  stony_sounds: { rolling: tyres_on_gravel, sliding: tyres_on_gravel, landing: loose_landing }
  snowy_sounds: { rolling: tyres_on_snow, sliding: tyres_on_snow, landing: loose_landing }

# A grain is a tiling texture, made of layers that lighten and darken a material's colour.
grains:
  tarmac:
    tile: 3 m
    layers:
      stones: { noise: { size: 1.5 cm }, strength: 0.4 }
      wear: { noise: { size: 50 cm, octaves: 4 }, strength: 0.09 }
  grass:
    tile: 6 m
    layers:
      blades: { noise: { size: 3 cm }, strength: 0.4 }
      tufts: { noise: { size: 25 cm, octaves: 3 }, strength: 0.25 }
      dry_patches: { noise: { size: 1 m, octaves: 2 }, strength: 0.14, tint: "#ffb070" }
  gravel:
    tile: 2 m
    layers:
      pebbles: { noise: { size: 2.5 cm, octaves: 2 }, strength: 0.55 }
      damp: { noise: { size: 50 cm, octaves: 2 }, strength: 0.08 }
  earth:
    tile: 4 m
    layers:
      grit: { noise: { size: 3 cm }, strength: 0.35 }
      clods: { noise: { size: 20 cm, octaves: 3 }, strength: 0.22 }
  snow:
    tile: 5 m
    pixels: 128
    layers:
      drifts: { noise: { size: 60 cm, octaves: 4 }, strength: 0.06, tint: "#ffe0b0" }
  stone:
    tile: 7 m
    layers:
      grit: { noise: { size: 6 cm }, strength: 0.2 }
      strata: { noise: { size: 70 cm, stretch: 2.5, octaves: 4 }, strength: 0.4 }
  masonry:
    tile: 2 m
    pixels: 128
    layers:
      stones: { blocks: { width: 40 cm, height: 20 cm, joint: 3 cm, shade: 0.7 }, strength: 0.4 }
      grit: { noise: { size: 8 cm, octaves: 2 }, strength: 0.2 }
  concrete:
    tile: 3 m
    layers:
      pores: { noise: { size: 1.5 cm }, strength: 0.09 }
      stains: { noise: { size: 75 cm, octaves: 5 }, strength: 0.12 }
  paving:
    tile: 8 m
    pixels: 512
    layers:
      slabs: { blocks: { width: 80 cm, height: 40 cm, joint: 1.8 cm, shade: 0.5 }, strength: 0.16 }
      bands: { blocks: { width: 8 m, height: 8 m, stagger: 0, joint: 80 cm, shade: -0.4 }, strength: 0 }
      grit: { noise: { size: 1.5 cm }, strength: 0.14 }
      stains: { noise: { size: 1.6 m, octaves: 4 }, strength: 0.07 }
  brick:
    tile: 1.8 m
    layers:
      courses: { blocks: { width: 30 cm, height: 10 cm, joint: 1.4 cm, shade: 0.55 }, strength: 0.25 }
      grit: { noise: { size: 2 cm }, strength: 0.15 }
  timber:
    tile: 1 m
    pixels: 128
    layers:
      fibres: { noise: { size: 2 cm, stretch: 12, octaves: 2 }, strength: 0.3 }
  boards:
    tile: 2 m
    layers:
      planks: { blocks: { width: 20 cm, height: 2 m, joint: 1.2 cm, shade: 0.6 }, strength: 0.16 }
      fibres: { noise: { size: 30 cm, stretch: 0.05 }, strength: 0.18 }
  slats:
    tile: 1 m
    pixels: 64
    layers:
      slats: { blocks: { width: 1 m, height: 12.5 cm, stagger: 0, joint: 2 cm, shade: 0.35 }, strength: 0.02 }
  leaves:
    tile: 2 m
    pixels: 128
    layers:
      leaves: { noise: { size: 5 cm }, strength: 0.6 }
      sprays: { noise: { size: 25 cm, octaves: 2 }, strength: 0.3, tint: "#ffe8a0" }
  paint:
    tile: 1 m
    pixels: 128
    layers:
      brush: { noise: { size: 12 cm, octaves: 4 }, strength: 0.05 }

# What a tyre meets on a material that has no `surface` of its own.
surface:
  grip: 1
  drag: 0.012
  sliding: [tyre_smoke, skid_marks]
  # With no sound for `sliding`, each vehicle's tyres squeal in their own way.
  sounds: { rolling: tyres_on_tarmac, sliding: none, wet: tyres_in_water, scrape: body_scrape, landing: hard_landing }

materials:
  # Ground
  tarmac: { colour: "#4b4c50", roughness: 0.9, grain: tarmac }
  line_white: { colour: chalk, roughness: 0.7 }
  kerb_red: { colour: racing_red, roughness: 0.6, grain: concrete, surface: { grip: 0.92, sounds: $kerb_sounds } }
  kerb_white: { colour: chalk, roughness: 0.6, grain: concrete, surface: { grip: 0.92, sounds: $kerb_sounds } }
  paving: { colour: "#8a8378", roughness: 0.85, grain: paving, surface: { grip: 0.95 } }
  grass:
    colour: "#587f35"
    roughness: 1
    grain: grass
    surface: { grip: 0.55, drag: 0.06, sliding: [dust], sounds: $turf_sounds }
  gravel:
    colour: "#b8a582"
    roughness: 1
    grain: gravel
    surface: { grip: 0.5, drag: 0.22, loose: true, sliding: [dust], rolling: [dust], sounds: $stony_sounds }
  dirt:
    colour: "#9a7c58"
    roughness: 1
    grain: gravel
    surface: { grip: 0.68, drag: 0.1, loose: true, sliding: [dust], rolling: [dust], sounds: $stony_sounds }
  sand:
    colour: "#c4b18a"
    roughness: 1
    grain: earth
    surface: { grip: 0.5, drag: 0.2, loose: true, sliding: [dust], rolling: [dust], sounds: $snowy_sounds }
  snow:
    colour: "#d6dee9"
    roughness: 0.85
    grain: snow
    surface: { grip: 0.42, drag: 0.12, loose: true, sliding: [powder], rolling: [powder], sounds: $snowy_sounds }
  meadow:
    colour: "#87923e"
    roughness: 1
    grain: grass
    surface: { grip: 0.55, drag: 0.06, sliding: [dust], sounds: $turf_sounds }
  heath:
    colour: "#8a7d4c"
    roughness: 1
    grain: grass
    surface: { grip: 0.55, drag: 0.08, sliding: [dust], sounds: $turf_sounds }
  forest_floor:
    colour: "#55552c"
    roughness: 1
    grain: earth
    surface: { grip: 0.55, drag: 0.08, sliding: [dust], sounds: $turf_sounds }
  rock:
    colour: "#7b766c"
    roughness: 0.95
    grain: stone
    surface: { grip: 0.8, drag: 0.03, sliding: [dust], sounds: $stony_sounds }
  line_yellow: { colour: signal_yellow, roughness: 0.7 }
  lake: { colour: "#1f5568", roughness: 0.12 }
  open_water: { colour: "#17526f", roughness: 0.5 } # rippled, so it mirrors little
  puddle: { colour: "#8b9096", roughness: 0.08, metallic: 0.9 } # a mirror, as water is from a driver's height
  pond_bed: { colour: "#4d5238", roughness: 1, grain: gravel }
  water: { colour: "#2b6f86", opacity: 0.72, roughness: 0.04 }

  # Buildings and street furniture
  concrete: { colour: "#aeaba3", roughness: 0.9, grain: concrete }
  brick: { colour: "#94503c", roughness: 0.9, grain: brick }
  masonry: { colour: "#8f897c", roughness: 0.95, grain: masonry }
  plaster: { colour: "#e2d8c2", roughness: 0.9, grain: concrete }
  roof_tiles: { colour: "#8a4630", roughness: 0.8, grain: brick }
  timber: { colour: "#9a6b3f", roughness: 0.8, grain: timber }
  boards: { colour: "#8c3b2a", roughness: 0.85, grain: boards }
  hay: { colour: "#cfae58", roughness: 1, grain: timber }
  hedge: { colour: "#3c6a2c", roughness: 1, grain: leaves }
  lime_leaves: { colour: "#4f7d2a", roughness: 1, grain: leaves }
  shutter: { colour: "#6c7682", roughness: 0.55, metallic: 0.3, grain: slats }
  window: { colour: "#2d4a63", roughness: 0.08, metallic: 0.8 }
  strip_light: { colour: "#fff1d6", emissive: 4 }
  rail: { colour: "#b4b9be", roughness: 0.5, metallic: 0.6 }
  iron: { colour: "#2b2f36", roughness: 0.55, metallic: 0.3 }
  panel_navy: { colour: navy, roughness: 0.6 }
  panel_red: { colour: "#a8141b", roughness: 0.55, grain: paint }
  panel_white: { colour: chalk, roughness: 0.55, grain: paint }
  panel_yellow: { colour: signal_yellow, roughness: 0.55 }
  # Lettering glows a little, so that a sign still reads in the shade.
  lettering: { colour: white, emissive: 0.15 }

  # Vehicles
  paint: { colour: racing_red, roughness: 0.3, metallic: 0.4 }
  glass: { colour: "#1c2a33", opacity: 0.35, roughness: 0.05 }
  paint_blue: { colour: "#1750b5", roughness: 0.3, metallic: 0.4 }
  paint_yellow: { colour: signal_yellow, roughness: 0.3, metallic: 0.2 }
  paint_green: { colour: "#14603f", roughness: 0.3, metallic: 0.4 }
  paint_white: { colour: chalk, roughness: 0.3, metallic: 0.1 }
  paint_sand: { colour: "#c9ae7c", roughness: 0.35, metallic: 0.1 }
  paint_orange: { colour: "#e8620e", roughness: 0.3, metallic: 0.2 }
  paint_silver: { colour: "#a9aeb4", roughness: 0.3, metallic: 0.7 }
  paint_black: { colour: "#17181c", roughness: 0.25, metallic: 0.3 }
  livery: { colour: white, roughness: 0.3 }
  gloss_black: { colour: "#101114", roughness: 0.2 }
  trim: { colour: "#1d1e21", roughness: 0.75 }
  carpet: { colour: "#3a3b40", roughness: 1 }
  headlining: { colour: "#a5a39e", roughness: 1 }
  leather: { colour: "#8a5230", roughness: 0.6 }
  fabric: { colour: "#4c535e", roughness: 1 }
  rubber: { colour: "#202124", roughness: 0.9 }
  alloy: { colour: "#c9ccd1", roughness: 0.32, metallic: 0.8 }
  dark_metal: { colour: "#5d6168", roughness: 0.4, metallic: 0.8 }
  chrome: { colour: "#e6e9ee", roughness: 0.08, metallic: 1 }
  head_lamp: { colour: "#eaf3ff", roughness: 0.2, emissive: 2 }
  tail_lamp: { colour: "#ff1408", roughness: 0.2, emissive: 0.8 }
  indicator: { colour: "#f08a12", roughness: 0.25 }
  display: { colour: "#12304d", roughness: 0.2, emissive: 1 }
  hover_glow: { colour: "#2fd4ff", emissive: 3 }
  olive_drab: { colour: "#5d6a45", roughness: 0.65, grain: paint }

  # Horse
  coat: { colour: "#6b3a20", roughness: 0.7 }
  mane: { colour: "#211813", roughness: 0.8 }
  blaze: { colour: chalk, roughness: 0.7 }
  hoof: { colour: "#4a4039", roughness: 0.6 }
  saddle: { colour: "#4a2c1c", roughness: 0.5 }
  tack: { colour: "#38221a", roughness: 0.5 }

  # Trackside
  bark: { colour: "#4f3a29", roughness: 1 }
  needles: { colour: "#2f5a36", roughness: 1, surface: { sounds: $turf_sounds } }
  oak_leaves: { colour: "#4f7d2c", roughness: 1 }
  birch_leaves: { colour: "#8aa63a", roughness: 1 }
  palm_leaves: { colour: "#4c8a34", roughness: 0.8 }
  blades: { colour: "#7a9a40", roughness: 1 }
  stone: { colour: "#85827a", roughness: 0.95, surface: { grip: 0.8 } }
  denim: { colour: "#2c3850", roughness: 1 }
  tape: { colour: "#f0521e", roughness: 0.6, emissive: 0.1 }
  tunnel_lamp: { colour: "#ffd9a0", emissive: 4 }
  start_lamp: { colour: "#ff2010", emissive: 2 }
