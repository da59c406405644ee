kind: pose
legs:
  upper: { along: 0 }
