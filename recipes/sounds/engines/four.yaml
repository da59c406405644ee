# A turbocharged four: it whistles on boost, and sneezes and crackles when the throttle shuts.
kind: sound
extends: road_engine
let: { idle: 900 rpm }
nodes:
  motor:
    engine:
      cylinders: 4
      firing_order: [1, 3, 4, 2]
      headers: [65 cm, 49 cm, 48 cm, 35 cm]
      imbalance: 0.15
      exhaust_length: 3.2 m
      tailpipe_length: 1 m
      resonance: 0.15
      muffler: 0.55
      sharpness: 0.65
      intake: 0.2
      rasp: 0.8
      turbulence: 0.5
      resonances: # A drone, and the growl of the engine bay.
        - { frequency: 180 Hz, gain: 5 dB, q: 1.8 }
        - { frequency: 950 Hz, gain: 9 dB, q: 0.7 }
      gain: 0.6
      turbo: 0.7
      turbo_pitch: 6.5 kHz
      blow_off: 0.6
      pops: 0.5
