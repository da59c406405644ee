deliveries:
  crate:
    asset: { name: crate, profile: godot }
    to: game/props
  web_crate:
    asset: { name: crate, profile: web }
    to: game/crate.glb
  engine:
    ladder: { sound: hum, rungs: 1, seconds: 100 ms, rate: 4 kHz }
    to: game/engine
