extends: tuft
let:
  height: 55 cm
  colour: "#e9d9f2"
parts:
  blades:
    tuft: { flowers: $colour }
