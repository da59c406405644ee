# At a turret's handles: hunched towards the sights, with elbows and knees wide.
kind: pose
extends: seated
when: { roles: [driver], tags: [turret] } # scores 7

torso: { lean: 8 deg, slouch: 16 deg, max_lean: 30 deg }

arms:
  bend: { along: -0.3, up: -1, out: 0.9 }

legs:
  bend: { along: 0.6, up: 1, out: 0.35 }
