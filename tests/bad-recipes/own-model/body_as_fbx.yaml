extends: sports_gear
body: coupe.fbx
