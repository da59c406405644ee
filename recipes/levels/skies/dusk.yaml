# The last of the sun. Give a level this sky with `extends: [LEVEL, dusk]`.
extends: outdoors
abstract: true
sky:
  zenith: "#46549a"
  horizon: "#f2a070"
  ground: "#4e4450"
  clouds: 0.45
  visibility: 2.6 km
  sun: { elevation: 7 deg, heading: 55 deg, colour: "#ff9a52", intensity: 2.6 }
