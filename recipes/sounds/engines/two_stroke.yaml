# A single-cylinder two-stroke, as in a kart: a firing every turn, into a short pipe that rings hard.
kind: sound
extends: road_engine
let: { idle: 1800 rpm, top: 12000 rpm }
nodes:
  motor:
    engine:
      cylinders: 1
      strokes: 2
      headers: 20 cm
      exhaust_length: 85 cm
      tailpipe_length: 18 cm
      resonance: 0.75
      muffler: 0.38
      intake: 0.5
      intake_length: 15 cm
      clatter: 0 # It has ports, not valves.
      rasp: 0.45
      variation: 0.75 - 0.55 * throttle # Off load it burns only now and then.
