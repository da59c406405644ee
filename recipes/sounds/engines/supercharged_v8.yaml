# The V8, with a Roots blower on top.
kind: sound
extends: v8
nodes:
  blower: { use: supercharger }
output: motor + blower + tyres + wind + gearbox
