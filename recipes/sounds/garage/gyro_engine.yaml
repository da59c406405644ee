# A gyrocopter: a flat four with stub pipes, the buzz of its propeller, and the chop of the rotor.
kind: sound
extends: road_engine
let:
  idle: 1000 rpm
  top: 6500 rpm
  reduction: 2.43 # turns of the crank to one of the propeller
radius: 9 m
inputs:
  skid: null
nodes:
  motor:
    engine:
      cylinders: 4
      firing_order: [1, 4, 2, 3]
      banks: [[1, 3], [2, 4]]
      headers: 35 cm
      exhaust_length: 70 cm
      bank_offset: 10 cm
      tailpipe_length: 20 cm
      muffler: 0.5
      clatter: 0.3
      gain: 0.9
  tyres: null
  gearbox: null
  propeller:
    partials:
      base: rpm / 60 / reduction * 3 # Three blades.
      orders: { 1: 1, 2: 0.7, 3: 0.5, 4: 0.3, 6: 0.15 }
      gain: 0.05 * rpm / top
  # The air turns the rotor, so its two blades pass faster with speed.
  rotor_speed: min(0.25 + 0.25 * rpm / top + speed / 40, 1)
  blade: { saw: { frequency: 12 Hz * rotor_speed } }
  air: { pink_noise: { gain: ((1 - blade) / 2) ^ 4 } }
  chop: { bandpass: { in: air, centre: 180 + 220 * rotor_speed, q: 0.8, gain: 2.2 * rotor_speed * running } }
  whole: { limiter: { in: motor + propeller + chop + wind, ceiling: -2 dB } }
output: whole
