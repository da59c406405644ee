# Falling snow, at any time of day: `extends: [LEVEL, snowfall]`.
extends: overcast
abstract: true
sky: { visibility: 450 m }
effects:
  snow: { use: snowflakes, weather: true, at: { up: 3 m } }
ambience:
  wind: { use: wind_ambience, volume: 1.8 }
  birds: null
