kind: effect
texture: glow
modules: { pop: { burst: 1 } }
let:
  long: short * 2
  short: long / 2
life: short
