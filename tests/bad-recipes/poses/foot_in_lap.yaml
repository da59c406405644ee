kind: pose
legs: { reach: [seat, lap] }
