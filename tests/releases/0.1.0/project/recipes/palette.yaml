# A palette of its own, on the built-in one.
extends: builtin:palette
materials:
  timber: { colour: "#8a6a40", roughness: 0.8 }
  beacon: { colour: "#ffc040", emissive: 0.5 }
  grass: { colour: "#4c7a34", surface: { grip: 0.55 } }
