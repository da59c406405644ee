# The driver of a kart or a single-seater lies back, with the feet as high as the hips and the wheel close.
kind: pose
extends: driving
when: { roles: [driver], tags: [racing] }

comfort:
  torso: [5 deg, 45 deg]
  elbow: [60 deg, 164 deg]
  hip: [75 deg, 130 deg]
  knee: [99 deg, 160 deg]
