# Anybody, anywhere. With no `when` it scores 1, so any more specific pose wins.
kind: pose

torso: { slouch: 12 deg }

# One description serves both sides: `out` is away from the body's middle.
arms:
  reach: [seat, lap] # a handle if the seat has one, else the rider's own thighs
  bend: { along: -1, up: -0.6, out: 0.6 } # where the elbow points

legs:
  reach: [seat] # the seat's foot rests
  bend: { along: 0.6, up: 1, out: 0.12 }
  # With nothing to reach for, thigh and shin point this way.
  upper: { along: 1, up: 0.1, out: 0.1 }
  lower: { along: 0.5, up: -1 }
  turn: 25 deg # toes down, so that the sole is level
