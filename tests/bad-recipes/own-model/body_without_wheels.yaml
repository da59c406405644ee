extends: sports_gear
body: brick.gltf
