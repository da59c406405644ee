# The car as an off-road estate. Moving a few lines of its table lifts it, raises the roof and runs it to the tail.
extends: [car, utility_gear]

let:
  paint: paint_sand
  skirts: trim
  road: -28 cm
  tyre_top: 55 cm
  tyre_width: 30 cm
  bump: 13 cm
  roof: 140 cm
  screen_top: windscreen - 48 cm
  rear_glass: -160 cm
  rear_deck: -204 cm

sound: v8
fuel: { capacity: 60 l, range: 150 km, start: 50% }
damage: { from: 5 m/s, wrecked_by: 60 m/s }
unstick: { push: 2 m/s }
portable: true
keypad: true
expansions: 1

wheels:
  front: { rim: { material: panel_white, radius: 24 cm, spokes: 6, split: false } }
  rear: { rim: { material: panel_white, radius: 24 cm, spokes: 6, split: false } }

parts:
  spoiler: null
  front_flare: { material: trim, offset: { across: 2.5 cm } }
  rear_flare: { material: trim, offset: { across: 2.5 cm } }
  roof_rack: { use: roof_rack, at: { along: -85 cm, up: roof } }
  bull_bar: { use: bull_bar, at: { along: front_bumper, up: floor } }
