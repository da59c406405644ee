kind: sound
nodes:
  twice: { engine: { rpm: 900, cylinders: 4, firing_order: [1, 3, 3, 2] } }
  short: { engine: { rpm: 900, cylinders: 2, firing_intervals: [90 deg, 270 deg] } }
  stray: { engine: { rpm: 900, cylinders: 6, banks: [[1, 2, 3], [4, 5]] } }
output: twice + short + stray
