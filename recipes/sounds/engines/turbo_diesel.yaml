# A four-cylinder turbo diesel: more clatter than exhaust, a whistle on boost, and no throttle to sneeze or pop.
kind: sound
extends: road_engine
let: { idle: 800 rpm, top: 4600 rpm }
nodes:
  motor:
    engine:
      cylinders: 4
      firing_order: [1, 3, 4, 2]
      headers: 26 cm
      exhaust_length: 3.2 m
      tailpipe_length: 50 cm
      muffler: 0.7
      intake: 0.2
      clatter: 0.9
      turbo: 0.8
      turbo_pitch: 5 kHz
