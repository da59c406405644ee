# A house that faces the road along `along`. For another plan, give the part its own `footprint`.
kind: prop
let:
  width: 11 m
  depth: 7 m
  storeys: 2
  walls: plaster
  roofing: roof_tiles
parts:
  house:
    building:
      footprint: [[0, -width / 2], [0, width / 2], [-depth, width / 2], [-depth, -width / 2]]
      storeys: storeys
      roofing: $roofing
    material: $walls
