# As low as a driver can sit.
extends: builtin:coupe
let:
  { length: 4500 mm, width: 1980 mm, height: 1170 mm, wheelbase: 2650 mm, tyres: 305/30R20, power: 450 kW, setback: 0 cm,
    front_overhang: 105 cm, screen_rake: 66 deg, grille: none, spoiler: wing, arches: flared, paint: paint_orange }
