# `stand_in` on two wheels, with the mass and the wheels of the game's motorcycle.
kind: vehicle
abstract: true
extends: stand_in

let:
  mass: 250 kg
  radius: 43.5 cm
  tyre_width: 14 cm
  half_wheelbase: 100 cm
  half_width: 14 cm
  half_track: 0 cm
  end: half_wheelbase - radius - 4 cm
  lean: 20 deg
  driver_up: 85 cm

sound: v_twin

wheels:
  front: { mirror: null }
  rear: { mirror: null }

groups:
  helm: { steer: { axis: { along: -0.364, up: 1 }, lock: 20 deg } }

parts:
  deck: { box: { along: [-end, end] } }
  bonnet: { box: { along: [end - 25 cm, end] }, mirror: null }
  axle: null
  fork:
    cylinder: { from: { along: half_wheelbase, up: radius, across: 10 cm }, to: { along: end - 10 cm, up: bonnet - 8 cm, across: 10 cm }, radius: 2.5 cm }
    material: dark_metal
    mirror: across
    allow: $anyhow
  swing_arm:
    cylinder: { from: { along: -half_wheelbase, up: radius, across: 10 cm }, to: { along: 10 cm - end, up: deck - 4 cm, across: 10 cm }, radius: 2.5 cm }
    material: dark_metal
    mirror: across
    allow: $anyhow
  post: { cylinder: { from: { along: end - 12 cm }, to: { along: helm_along, up: helm_up } } }
  helm: null
  bars:
    cylinder:
      from: { along: helm_along, up: helm_up, across: driver_across - 30 cm }
      to: { along: helm_along, up: helm_up, across: driver_across + 30 cm }
      radius: 1.8 cm
    material: trim
    group: helm
    allow: $anyhow

seats:
  driver:
    hands: { at: { along: helm_along, up: helm_up, across: driver_across }, apart: 48 cm, roll: 90 deg, group: helm }

colliders:
  body: { box: { along: [-half_wheelbase, half_wheelbase], across: [-25 cm, 25 cm] } }

motion:
  wheeled:
    centre_of_mass: { up: 45 cm }
    steering: { lean: lean }
    aero: { drag_area: 0.4 m2 }
