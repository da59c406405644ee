kind: effect
texture: glow
modules: { pop: { burst: 1 } }
let: { long: 2 s }
life: long - 1
