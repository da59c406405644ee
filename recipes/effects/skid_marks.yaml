# A strip of rubber under a sliding tyre.
kind: effect
life: 12 s
cap: 8000 # segments: 2 km of marks
draw: { ribbon: { spacing: 25 cm, lift: 12 mm } } # the lift clears painted lines
texture: { tread: { grooves: 3 } }
inputs:
  slip: { range: [0, 1] }
modules:
  tyre: { size: { start: 26 cm } }
  rubber: { colour: "#0b0b0c" }
  wear:
    opacity: { 0.75: 0.9, 1: 0 }
    by: { slip: [0.3, 1] }
