# A 60-degree V12, which is two straight sixes on one crank: smooth, and an octave above either.
kind: sound
extends: road_engine
let: { idle: 900 rpm, top: 8000 rpm }
nodes:
  motor:
    engine:
      cylinders: 12
      firing_order: [1, 7, 5, 11, 3, 9, 6, 12, 2, 8, 4, 10]
      banks: [[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12]]
      headers: [66 cm, 57 cm, 50 cm, 48 cm, 55 cm, 63 cm, 64 cm, 56 cm, 49 cm, 50 cm, 58 cm, 67 cm]
      exhaust_length: 1.7 m
      bank_offset: 30 cm
      tailpipe_length: 40 cm
      resonance: 0.4
      muffler: 0.35
      intake: 0.45
      intake_length: 30 cm
      imbalance: 0.2
      pops: 0.4
