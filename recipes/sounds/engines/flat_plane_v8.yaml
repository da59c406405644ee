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
      headers: 55 cm
      exhaust_length: 1.3 m
      bank_offset: 35 cm
      tailpipe_length: 35 cm
      muffler: 0.25
      intake: 0.5
      intake_length: 28 cm
      imbalance: 0.15
      variation: 0.25
      pops: 0.6
