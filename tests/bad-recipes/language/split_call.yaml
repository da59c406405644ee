kind: effect
texture: glow
modules: { pop: { burst: 1 } }
life: [min(1 s, 2 s), 3 s]
