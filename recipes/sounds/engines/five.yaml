# A turbocharged inline five from a rally car. It warbles, since its headers differ, and anti-lag keeps it banging off the throttle.
kind: sound
extends: road_engine
let: { idle: 950 rpm, top: 7600 rpm }
nodes:
  motor:
    engine:
      cylinders: 5
      firing_order: [1, 2, 4, 5, 3]
      headers: [74 cm, 52 cm, 30 cm, 38 cm, 62 cm]
      rasp: 0.35
      turbulence: 0.5
      exhaust_length: 1.9 m
      tailpipe_length: 50 cm
      resonance: 0.4
      muffler: 0.42
      turbo: 0.8
      turbo_pitch: 7 kHz
      blow_off: 0.7
      anti_lag: 0.6
