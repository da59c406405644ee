# A long bonnet, a boot and twin lamps.
extends: builtin:coupe
let:
  { length: 4900 mm, width: 1900 mm, height: 1330 mm, wheelbase: 2800 mm, tyres: 255/55R15, roundness: 0.3,
    roof_line: notchback, lamps: twin, bumpers: chrome, rims: deep, paint: paint_black, livery: stripes }
sound: builtin:v8
