# A sports coupe, with a long bonnet and a low roof. Give it a brochure's figures, and any of the `let`s under
# "Character" in `road_body`.
extends: road_body

let:
  length: 4.4 m
  width: clamp(0.75 m + 0.25 * length, 1.55 m, 2 m)
  height: 1.29 m
  wheelbase: 0.58 * length
  mass: length * width * 175 kg/m2
  power: mass * 175 W/kg
  drive: rear
  tyres: { match: size_class, 0: 165/60R14, 1: 205/50R16, 2: 245/40R18 }
  size_class: (length >= 3.65 m) + (length >= 4.2 m and height >= 1.2 m)
  ground_clearance: clamp(height - 1.1 m, 9 cm, 12 cm)

  roundness: 0.95
  roof_line: fastback
  doors: 2
  spoiler: lip
  upholstery: leather
  petrol_note: six

  nose_share: 49%
  setback: clamp(wheelbase - if(doors > 3, 2.75 m, 2.45 m), 0 cm, 25 cm)
  cab_forward: lerp(-3 cm, 7 cm, roundness)
  floor_depth: 4 cm
  nose_drop: lerp(15 cm, 26 cm, roundness)
  tumblehome: lerp(0.34, 0.46, roundness)
  grip: 1.24
  ride: 2 Hz
  bump: 6 cm
  drag: 0.3
  downforce: if(spoiler is wing, 0.6 m2, 0.15 m2)

limits:
  length: { range: [3.2 m, 5.6 m] }

effects:
  flame: { if: energy is petrol, effect: exhaust_flame, when: overrun, socket: exhaust }
