# The liveries that every built-in body has, chosen by `livery`, and the places for a race number. A level recolours
# them with `colours: { livery: ... }`. Each body says where its door and its bonnet are.
kind: vehicle
abstract: true

let:
  livery: plain
  livery_colour: { match: paint, paint_white: navy, else: white }
  number: 0 # none
  fraction: number - floor(number)
  stripe_width: 0.09 * width

limits:
  livery: { one_of: [plain, stripes, band, two_tone, chevron] }
  number: { range: [0, 99] }
  fraction: { range: [0, 0], why: a race number is whole }

number: number
# A mark of the user's own that had one of these names would inherit its `if`.
livery:
  stock_stripes:
    if: livery is stripes
    stripe: [0.2 * stripe_width, 1.2 * stripe_width]
    from: [front, top, back]
    mirror: across
    material: livery
    colour: $livery_colour
  stock_band:
    if: livery is band
    stripe: [-0.2 * number_height, 0.2 * number_height]
    at: $door_middle
    material: livery
    colour: $livery_colour
  stock_pinstripe:
    if: livery is band
    stripe: [0.27 * number_height, 0.33 * number_height]
    at: $door_middle
    material: livery
    colour: $livery_colour
  stock_two_tone:
    if: livery is two_tone
    panel: [[-length, -1 m], [0.1 * length, -1 m], [-0.2 * length, 2 m], [-length, 2 m]]
    at: $door_middle
    material: livery
    colour: $livery_colour
  stock_chevron:
    repeat: 3 * (livery is chevron)
    let:
      bar: (0.34 - 0.09 * index) * number_height
      tip: -(0.75 + 0.5 * index) * number_height - bar
      arm: tip - 0.2 * length
    panel: [[tip + bar, 0], [arm + bar, 1.5 m], [arm, 1.5 m], [tip, 0], [arm, -1.5 m], [arm + bar, -1.5 m]]
    at: $door_middle
    material: livery
    colour: $livery_colour
  door_number: { number: { height: number_height }, at: $door_middle }
  bonnet_number: { number: { height: 0.9 * number_height }, from: top, at: $bonnet_middle }
