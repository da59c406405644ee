kind: effect
life: [2 s, 1 s]
texture: glow
