extends: motorbike
motion:
  wheeled:
    pedals: { power: 300 W, cadence: 100 rpm, gears: [2] }
