# An air-cooled flat six behind the rear axle: short pipes, valves with no water jacket to hush them, and a big fan.
kind: sound
extends: road_engine
let: { idle: 900 rpm, top: 7400 rpm }
nodes:
  motor:
    engine:
      cylinders: 6
      firing_order: [1, 6, 2, 4, 3, 5]
      banks: [[1, 2, 3], [4, 5, 6]]
      headers: [43 cm, 63 cm, 67 cm, 32 cm, 47 cm, 47 cm]
      exhaust_length: 1.1 m
      bank_offset: 15 cm
      tailpipe_length: 95 cm
      resonance: 0.43
      muffler: 0.75
      sharpness: 0.72
      intake: 0.65
      rasp: 0.1
      clatter: 0.35
      imbalance: 0.1
      turbulence: 0.5
      variation: 0.15
      resonances: [{ frequency: 80 Hz, gain: -7 dB }, { frequency: 1100 Hz, gain: -5 dB, q: 1 }]
      gain: 1.5
      pops: 0.4
  # Eleven blades, on a belt that turns them 1.6 times as fast as the crank.
  fan: { partials: { base: rpm / 60 * 1.6 * 11, orders: { 1: 1, 2: 0.3 }, gain: 0.012 * rpm / top * running } }
output: motor + fan + tyres + wind + gearbox
