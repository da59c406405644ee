# A knot of people who face the road along `along`.
kind: prop
let:
  width: 4 m
  rows: 2
  seed: 1
parts:
  people:
    crowd:
      across: [-width / 2, width / 2]
      rows: rows
      clothes: ["#c8161d", "#f5b81c", "#e9e7e1", "#14233c", "#2a6fd0", "#e8701a", "#2f8f5a"]
      seed: seed
    material: denim
