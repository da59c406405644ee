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
      headers: [56 cm, 36 cm, 58 cm, 70 cm, 72 cm, 26 cm, 61 cm, 28 cm]
      strengths: [0.8, 1.2, 0.8, 1.2, 0.8, 1.2, 0.8, 1.2] # One bank is nearer.
      imbalance: 0.12
      exhaust_length: 1.65 m
      bank_offset: 39 cm
      tailpipe_length: 62 cm
      resonance: 0.2
      muffler: 0.3
      intake: 0.55
      intake_length: 34 cm
      rasp: 0.35
      clatter: 0.05
      turbulence: 0.2
      resonances: [{ frequency: 80 Hz, gain: 7 dB, q: 0.45 }] # The boom of a big silencer.
      gain: 0.5 + 0.7 * rpm / top # The note rises out of that boom.
      pops: 0.5
