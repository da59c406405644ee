# How a horse moves. The vehicle that extends this gives it the groups that are named here.
kind: vehicle
abstract: true

motion:
  walker:
    radius: 42 cm
    height: 200 cm # too tall for the low garage
    step_height: 45 cm
    jump_height: 120 cm
    acceleration: 3.2 m/s2
    braking: 9 m/s2
    reverse_speed: 1.2 m/s
    turn_rate: { at_rest: 100 deg/s, at_speed: 48 deg/s } # a circle of 14 m radius at the gallop

    body: body
    legs:
      hind_leg_left: { shin: hind_shin_left, knee: back }
      front_leg_left: { shin: front_shin_left, knee: forward }
      hind_leg_right: { shin: hind_shin_right, knee: back }
      front_leg_right: { shin: front_shin_right, knee: forward }
    # The reins are on the neck, so more than this would pull them out of the rider's hands.
    nods: { neck: 6 deg, tail: 22 deg }

    # The speed chooses the gait. `footfalls` says when each hoof lands, as a share of the stride.
    gaits:
      walk: # four even beats, with two or three hooves always down
        speed: 1.8 m/s
        stride: 150 cm
        stance: 0.6
        lift: 11 cm
        bob: 1.5 cm
        rock: 0.7 deg
        footfalls: { hind_leg_left: 0, front_leg_left: 0.25, hind_leg_right: 0.5, front_leg_right: 0.75 }
      trot: # two beats, on diagonal pairs
        speed: 5 m/s
        stride: 280 cm
        stance: 0.36
        lift: 26 cm
        bob: 4 cm
        footfalls: { hind_leg_left: 0, front_leg_right: 0, hind_leg_right: 0.5, front_leg_left: 0.5 }
      gallop: # four quick beats, and then all four in the air
        speed: 12 m/s
        stride: 540 cm
        stance: 0.2
        lift: 42 cm
        bound: 7 cm
        rock: 4 deg
        footfalls: { hind_leg_left: 0, hind_leg_right: 0.13, front_leg_left: 0.33, front_leg_right: 0.48 }

    wander:
      radius: 15 m
      speed: 1.2 m/s
      rest: [3 s, 8 s]
      patience: 2.5 s
      linger: 8 s # so that it is still there when its rider turns round
