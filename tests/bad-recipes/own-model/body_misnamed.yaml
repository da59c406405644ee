extends: sports_gear
body:
  file: brick.gltf
  omit: Shel
  materials: { Pant: paint, Paint: { opacity: 2 } }
  triangles: 10
