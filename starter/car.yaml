# The built-in saloon. Change a line of its table, and all that rests on that line moves with it.
# out/map/car.svg draws the table over the car.
extends: builtin:car
let:
  beltline: 88 cm
  roof: 128 cm
sound: engine
