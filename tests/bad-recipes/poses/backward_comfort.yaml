kind: pose
comfort:
  knee: [138 deg, 99 deg]
