# Falling snow, at any time of day: `extends: [LEVEL, snowfall]`.
extends: overcast
abstract: true
sky: { visibility: 450 m }
effects:
  snow: { use: snowflakes, weather: true, at: { up: 3 m } }
