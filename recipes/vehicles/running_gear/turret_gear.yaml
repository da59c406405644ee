# A mount that stays put and aims. The vehicle that extends this gives it the groups `head` and `gun`.
kind: vehicle
abstract: true

motion:
  turret:
    axes:
      head: { control: steer, speed: 70 deg/s, spin_up: 0.3 s }
      # Slower than the head, because the whole of its range is a small turn.
      gun: { control: pedals, speed: 35 deg/s }
