kind: effect
texture: glow
modules: { pop: { burst: 1 } }
let: { spare: 1 }
life: 1 s
