# Rain on wet roads, at any time of day: `extends: [LEVEL, rain]`, or `[LEVEL, night, rain]`.
extends: overcast
abstract: true
sky: { visibility: 700 m }
wet: 1
effects:
  rain: { use: raindrops, weather: true, at: { up: 5 m } }
ambience:
  rain: { use: rain_ambience }
  birds: null
