extends: sports_gear
body: { file: brick.gltf, forward: +y }
