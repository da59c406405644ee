# Cloud over any time of day: `extends: [LEVEL, overcast]`, or `[LEVEL, dusk, overcast]`.
extends: outdoors
abstract: true
sky: { overcast: 0.9, visibility: 2 km }
