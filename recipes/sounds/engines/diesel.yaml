# A lorry's six-cylinder diesel: slow and deep through a long pipe, with a hard knock at each injection.
kind: sound
extends: road_engine
let: { idle: 600 rpm, top: 2800 rpm }
nodes:
  motor:
    engine:
      cylinders: 6
      firing_order: [1, 5, 3, 6, 2, 4]
      headers: [75 cm, 55 cm, 35 cm, 35 cm, 55 cm, 75 cm]
      exhaust_length: 4 m
      tailpipe_length: 1.1 m
      resonance: 0.4
      muffler: 0.55
      sharpness: 1.6
      intake: 0.3
      intake_length: 80 cm
      clatter: 1
