kind: effect
texture: glow
modules: { pop: { burst: 1 } }
life: 1 s
life: 2 s
