# A pilot: upright, with elbows tucked inside a narrow cockpit and knees either side of the stick.
kind: pose
extends: seated
when: { roles: [driver], tags: [flyer] } # scores 7

torso: { slouch: 8 deg }

arms:
  bend: { along: -0.5, up: -1, out: 0.3 }

legs:
  bend: { along: 0.6, up: 1, out: 0.2 }
