# A cross-plane V8. Each bank fires unevenly into a pipe of its own length, which is the burble.
kind: sound
extends: road_engine
let: { idle: 750 rpm }
nodes:
  motor:
    engine:
      cylinders: 8
      firing_order: [1, 8, 4, 3, 6, 5, 7, 2]
      banks: [[1, 3, 5, 7], [2, 4, 6, 8]]
      headers: [70 cm, 74 cm, 58 cm, 61 cm, 47 cm, 50 cm, 38 cm, 40 cm]
      exhaust_length: 2.6 m
      bank_offset: 32 cm
      resonance: 0.4
      tailpipe_length: 80 cm
      muffler: 0.55
      intake: 0.25
      rasp: 0.6
      pops: 0.5
