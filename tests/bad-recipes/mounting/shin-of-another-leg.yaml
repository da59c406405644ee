kind: vehicle
extends: builtin:horse
motion:
  walker:
    legs:
      front_leg_left: { shin: hind_shin_left }
