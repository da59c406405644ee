# Every colour and material. out/map/palette.svg shows all that there are to change.
extends: builtin:palette
materials:
  paint: { colour: "#f26a1b" }
