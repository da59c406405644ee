# The face of `road_tunnel`. It has short piers for wings, so that it fits in a street.
extends: builtin:tunnel_portal
let:
  top: 7.8 m
parts:
  wing:
    extrude:
      outline: [[gap, -4 m], [gap + 90 cm, -4 m], [gap + 90 cm, top], [gap, top]]
