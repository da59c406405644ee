# A flat-plane V8. The banks take turns, so each is an even four, and it screams where a cross-plane burbles.
kind: sound
extends: road_engine
let: { idle: 1000 rpm, top: 8600 rpm }
nodes:
  motor:
    engine:
      cylinders: 8
      firing_order: [1, 5, 3, 7, 4, 8, 2, 6]
      banks: [[1, 2, 3, 4], [5, 6, 7, 8]]
      headers: [55 cm, 50 cm, 52 cm, 58 cm, 48 cm, 54 cm, 57 cm, 51 cm]
      strengths: [0.8, 0.8, 0.8, 0.8, 1.2, 1.2, 1.2, 1.2] # One bank is nearer, so its own firings are heard too.
      imbalance: 0.2
      exhaust_length: 3.8 m
      bank_offset: 1.1 m
      tailpipe_length: 85 cm
      resonance: 0.4
      muffler: 0.5
      sharpness: 0.7
      intake: 0.5
      intake_length: 28 cm
      rasp: 0.7
      variation: 0.3
      resonances: [{ frequency: 90 Hz, gain: 8 dB, q: 0.6 }, { frequency: 3600 Hz, gain: -5 dB }]
      gain: 0.55 + 0.15 * rpm / top
      pops: 0.6
