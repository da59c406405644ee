# Anybody on a horse: astride, with the reins if the seat has them.
kind: pose
extends: seated

# The tag alone would score 3, and lose to `driving` in the saddle. Naming both roles makes it 7.
when: { roles: [driver, passenger], tags: [horse] }

torso: { lean: 3 deg, slouch: 0 deg }

arms:
  bend: { along: -0.6, up: -1, out: 0.35 }

legs:
  bend: { along: 1, up: 0.2, out: 0.7 } # knees out, round the barrel
  upper: { along: 0.7, up: -0.7, out: 0.6 }
  lower: { along: -0.2, up: -1, out: 0.1 }
  turn: -15 deg # heels down
