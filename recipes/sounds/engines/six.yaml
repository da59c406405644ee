# A straight six with a three-into-one manifold for each half: smooth, with a howl at the top.
kind: sound
extends: road_engine
nodes:
  motor:
    engine:
      cylinders: 6
      firing_order: [1, 5, 3, 6, 2, 4]
      banks: [[1, 2, 3], [4, 5, 6]]
      headers: [62 cm, 50 cm, 41 cm, 43 cm, 53 cm, 66 cm]
      exhaust_length: 2.1 m
      bank_offset: 12 cm
      resonance: 0.42
      tailpipe_length: 55 cm
      muffler: 0.45
      intake: 0.4
      pops: 0.25
