kind: effect
texture: glow
modules: { pop: { burst: 1 } }
let: { lifetime: 2 s }
life: lifetme / 2
