# A racing V10. Each bank is an even five, so it warbles low down and shrieks at the top, over straight-cut gears.
kind: sound
extends: road_engine
let: { idle: 1100 rpm, top: 9000 rpm }
nodes:
  motor:
    engine:
      cylinders: 10
      firing_order: [1, 6, 5, 10, 2, 7, 3, 8, 4, 9]
      firing_intervals: [54 deg, 90 deg, 54 deg, 90 deg, 54 deg, 90 deg, 54 deg, 90 deg, 54 deg, 90 deg]
      banks: [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]
      headers: [58 cm, 42 cm, 50 cm, 36 cm, 62 cm, 40 cm, 56 cm, 64 cm, 45 cm, 38 cm]
      exhaust_length: 1.2 m
      bank_offset: 20 cm
      tailpipe_length: 30 cm
      resonance: 0.4
      muffler: 0.3
      intake: 0.5
      intake_length: 24 cm
      imbalance: 0.2
      pops: 0.6
  gears: { use: gear_whine }
output: motor + gears + tyres + wind + gearbox
