kind: palette
colours: { base: &red "#c8161d", other: *red }
grains:
  rough: { tile: 1 m, layers: { stones: { noise: { size: 20 cm, octaves: 2 }, strength: 0.4, tint: "#ffb070" } } }
materials:
  wall: { colour: base, roughness: 0.5, metallic: 0.1, grain: rough, surface: { grip: 0.9, drag: 0.02 } }
  lamp: { colour: "rgb(255, 200, 100)", emissive: 3 }
