# A racing driver in suit, gloves and helmet: the player, and everyone on the grid.
# Every vehicle's seats are checked against every rig, so a tall or a short copy of this one tests your cabins.
kind: rig
height: 176 cm

# Each is a multiple of the average adult's. The height stays as given.
proportions: { legs: 1, arms: 1, shoulders: 1, girth: 1, head: 1 }

colours:
  suit: "#c8202a"
  stripes: "#f2f0ea"
  trim: "#1d1f24"
  gloves: "#f2f0ea"
  boots: "#2b2e36"
  helmet: "#f6f5f0"
  helmet_stripe: "#c8202a"
  visor: "#1b2d4f"

# The walk and run follow from leg length and speed. These multiply what is usual.
gait: { stride: 1, lift: 1, bounce: 1, arm_swing: 1, arm_spread: 8 deg }
