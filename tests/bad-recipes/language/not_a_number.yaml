kind: effect
texture: glow
modules: { pop: { burst: 1 } }
life: .nan
