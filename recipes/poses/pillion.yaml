# Behind the rider of a bike, with knees wide enough to pass the rider's hips.
kind: pose
extends: seated
when: { roles: [passenger], tags: [bike] } # scores 7

torso: { lean: 10 deg }

legs:
  bend: { along: 1, up: 0.4, out: 0.6 }
