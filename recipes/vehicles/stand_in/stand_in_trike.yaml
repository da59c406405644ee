# `stand_in` with one wheel at the front, and the mass of the game's gyrocopter.
kind: vehicle
abstract: true
extends: stand_in

let:
  mass: 500 kg
  radius: 35 cm
  tyre_width: 20 cm
  half_width: 45 cm
  half_track: half_width + 85 cm
  end: half_wheelbase - radius - 10 cm

sound: four

wheels:
  front: { hub: { across: 0 }, mirror: null }

parts:
  deck: { box: { along: [-half_wheelbase, end] } }
  bonnet: { box: { along: [end - 35 cm, end] }, mirror: null }
  axle: { cylinder: { from: { along: -half_wheelbase }, to: { along: -half_wheelbase } }, mirror: null }
  fork:
    cylinder: { from: { along: half_wheelbase, up: radius, across: 14 cm }, to: { along: end - 10 cm, up: bonnet - 8 cm, across: 14 cm }, radius: 3 cm }
    material: dark_metal
    mirror: across
    allow: $anyhow

colliders:
  body: { box: { along: [-half_wheelbase, half_wheelbase] } }

motion:
  wheeled:
    # Low and towards the pair, or it would tip over the line from its front wheel to a rear one.
    centre_of_mass: { along: -half_wheelbase / 3, up: 35 cm }
