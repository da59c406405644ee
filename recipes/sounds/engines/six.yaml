# A straight six with a three-into-one manifold for each half: smooth, with a howl at the top.
kind: sound
extends: road_engine
nodes:
  motor:
    engine:
      cylinders: 6
      firing_order: [1, 5, 3, 6, 2, 4]
      banks: [[1, 2, 3], [4, 5, 6]]
      headers: [44 cm, 63 cm, 66 cm, 47 cm, 47 cm, 33 cm]
      imbalance: 0.1
      exhaust_length: 1.1 m
      bank_offset: 15 cm
      tailpipe_length: 95 cm
      resonance: 0.42
      muffler: 0.65
      sharpness: 0.75
      intake: 0.5
      rasp: 0.35
      gain: 1.1
      pops: 0.25
