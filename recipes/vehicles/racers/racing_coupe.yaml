# A coupe that is ready to race.
extends: coupe
let:
  power: 480 kW
  mass: 1300 kg
  tyres: 285/35R18
  transmission: automatic
  grip: 1.32
  arches: flared
  spoiler: wing
  rims: mesh
  paint: paint_green
  livery: stripes
