# A low, pale sun in mist. Give a level this sky with `extends: [LEVEL, dawn]`.
extends: outdoors
abstract: true
sky:
  zenith: "#7f9fd4"
  horizon: "#f6d6c0"
  ground: "#66625f"
  clouds: 0.3
  visibility: 1.4 km
  sun: { elevation: 9 deg, heading: -70 deg, colour: "#ffd2a0", intensity: 2.6 }
ambience:
  birds: { use: bird_ambience, volume: 1.6 }
