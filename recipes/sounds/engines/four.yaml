# A turbocharged four: it whistles on boost, and sneezes and crackles when the throttle shuts.
kind: sound
extends: road_engine
let: { idle: 900 rpm }
nodes:
  motor:
    engine:
      cylinders: 4
      firing_order: [1, 3, 4, 2]
      headers: [48 cm, 34 cm, 36 cm, 52 cm]
      exhaust_length: 2.3 m
      tailpipe_length: 45 cm
      muffler: 0.45
      intake: 0.35
      turbo: 0.7
      turbo_pitch: 6.5 kHz
      blow_off: 0.6
      pops: 0.5
