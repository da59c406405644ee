kind: effect
texture: glow
modules: { pop: { burst: 1 } }
lief: 1 s
