# Moonlight. Give a level this sky with `extends: [LEVEL, night]`.
extends: outdoors
abstract: true
sky:
  zenith: "#0c1430"
  horizon: "#27385a"
  ground: "#141a26"
  clouds: 0.2
  visibility: 1.5 km
  sun: { elevation: 38 deg, heading: 40 deg, colour: "#a8c0ff", intensity: 0.14 }
ambience: { birds: null }
