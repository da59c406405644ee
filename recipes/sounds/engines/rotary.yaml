# A twin-rotor Wankel. Each rotor fires once a turn of the shaft through a port, as a two-stroke's cylinder does.
kind: sound
extends: road_engine
let: { idle: 1100 rpm, top: 9000 rpm }
nodes:
  motor:
    engine:
      cylinders: 2
      strokes: 2
      headers: [32 cm, 44 cm]
      exhaust_length: 2.2 m
      tailpipe_length: 35 cm
      resonance: 0.45
      muffler: 0.38
      intake: 0.4
      clatter: 0 # It has no valves.
      imbalance: 0.1
      turbulence: 0.55
      variation: lerp(0.9, 0.25, smoothstep(1100, 2500, rpm)) # Its ports overlap, so it hunts at idle.
      pops: 0.8
