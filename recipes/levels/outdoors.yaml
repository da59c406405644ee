# A fine afternoon and a player: what every level needs. Start one with `extends: outdoors`.
kind: level
abstract: true

sky:
  zenith: "#598bd7"
  horizon: "#cedff1"
  ground: "#81816f" # the light that comes back from below
  clouds: 0.4
  visibility: 4 km
  sun:
    elevation: 35 deg
    heading: 135 deg # behind the player's left shoulder, so that what they first see is lit
    colour: "#fff5e7"
    intensity: 2.6

ambience:
  wind: { use: wind_ambience }
  birds: { use: bird_ambience }

player:
  rig: mannequin
