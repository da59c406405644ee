kind: effect
texture: glow
modules: { pop: { burst: 1 } }
life: 40 km/h
