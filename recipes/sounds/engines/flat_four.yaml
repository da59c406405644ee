# A turbocharged flat four. One side fires twice and then the other, down headers of unequal length, which is the rumble.
kind: sound
extends: road_engine
nodes:
  motor:
    engine:
      cylinders: 4
      firing_order: [1, 3, 2, 4]
      headers: [40 cm, 92 cm, 46 cm, 98 cm]
      strengths: [1.1, 0.9, 1.1, 0.9]
      exhaust_length: 2.4 m
      tailpipe_length: 60 cm
      resonance: 0.4
      muffler: 0.5
      turbo: 0.5
      blow_off: 0.5
      pops: 0.4
