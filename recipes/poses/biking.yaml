# The rider of any bike: leaning on the bars, elbows out. A sportier seat adds to the lean with a negative `recline`.
kind: pose
extends: seated
when: { roles: [driver], tags: [bike] } # scores 7

torso: { lean: 18 deg, slouch: 12 deg, max_lean: 30 deg }

arms:
  bend: { along: -0.5, up: -0.8, out: 0.8 }

legs:
  bend: { along: 1, up: 0.4, out: 0.22 } # knees beside the tank
