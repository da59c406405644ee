kind: rig
proportions: { legs: 110 }
colours: { suit: redd }
