# `tunnel` with no bank of its own, for a map's tunnels. The real land and buildings are laid over it.
extends: builtin:tunnel
parts:
  bank: null
  turf: null
