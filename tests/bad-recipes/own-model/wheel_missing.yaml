extends: builtin:sports_gear
body: { file: brick.gltf, wheel: rim.glb }
