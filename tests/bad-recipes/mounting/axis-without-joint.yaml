kind: vehicle
extends: builtin:turret
groups:
  head: { spin: null }
motion:
  turret:
    axes:
      gnu: { control: pedals, speed: 10 deg/s }
      gun: { speed: 0 deg/s }
