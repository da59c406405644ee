kind: palette
import:
  shades: shades.gpl
colours:
  early: late
  late: "#12345"
  brand: teal
materials:
  paint: { colour: brnad, roughness: 30 }
  trim: { colour: shades.3 }
  cloth: { colour: shades.sea_gren, grain: weave }
  logo: { decal: missing.png }
