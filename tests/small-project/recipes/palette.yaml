# A project with one asset of nearly every kind, which builds in a moment.
extends: builtin:palette
colours:
  racing_red: "#c8161d"
materials:
  timber: { colour: "#8a6a40", roughness: 0.8 }
  beacon: { colour: "#ffc040", emissive: 0.5 }
  grass: { colour: "#4c7a34", surface: { grip: 0.55 } }
