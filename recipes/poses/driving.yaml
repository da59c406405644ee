# The driver of anything: hands on the wheel, legs down the footwell, feet on the pedals.
# The vehicle says where those are, so moving the wheel moves the hands.
kind: pose
extends: seated
when: { roles: [driver] } # scores 5

torso:
  slouch: 10 deg
  max_lean: 20 deg # what the spine may add when the far hand runs short at full lock

arms:
  bend: { along: -0.2, up: -1, out: 0.55 }
follow: 120 deg # a wheel that turns further slides through the hands

legs:
  upper: { along: 1, up: 0.2, out: 0.08 }
  lower: { along: 1, up: -0.75 }
  turn: 5 deg

# The postures that drivers choose for themselves (Porter and Gyi, 1998). Outside them the build warns.
comfort:
  torso: [5 deg, 25 deg]
  elbow: [86 deg, 164 deg]
  hip: [90 deg, 115 deg]
  knee: [99 deg, 138 deg]
  ankle: [80 deg, 113 deg]
