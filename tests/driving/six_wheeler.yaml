# Three axles, two of them steered, and a manual gearbox.
kind: vehicle
extends: [mule, "builtin:utility_gear"]
let: { half_wheelbase: 190 cm, half_track: 95 cm, bump: 14 cm }

wheels:
  middle: { hub: { along: 90 cm, up: radius, across: half_track }, radius: radius, width: 24 cm, lock: 33 deg, bump: bump, tyre: rubber, mirror: across }

motion:
  wheeled:
    mass: 4000 kg
    centre_of_mass: { along: 40 cm }
    axles: { middle: { drive: 0.4 } }
    gearbox: { automatic: false }
