extends: sports_gear
body: { file: brick.gltf, scale: 2, length: 4 m }
