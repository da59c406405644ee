# A 45-degree V-twin on one crank pin. It fires twice in quick succession and then rests.
kind: sound
extends: road_engine
let: { idle: 950 rpm, top: 5800 rpm }
nodes:
  motor:
    engine:
      cylinders: 2
      firing_intervals: [315 deg, 405 deg]
      banks: [[1], [2]]
      headers: [60 cm, 35 cm]
      exhaust_length: 1.1 m
      bank_offset: 15 cm
      tailpipe_length: 40 cm
      muffler: 0.4
      clatter: 0.35
      rasp: 0.7
      pops: 0.7
