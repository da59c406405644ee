# What the physical engines share: the inputs that a game sets, and the sounds of the car around the engine.
# Extend it, and describe the cylinders and pipes under `nodes.motor.engine`.
kind: sound
abstract: true
let:
  idle: 850 rpm
  top: 7000 rpm
redline: top
fade_out: 1.6 s # Long enough to hear it run down.
radius: 6 m
inputs:
  rpm: { range: [0, top * 1.3], default: idle }
  throttle: { range: [0, 1] }
  skid: { range: [0, 1] }
  speed: { range: [0, 80 m/s] }
  tyre_roar: { default: 1 } # The share of the tyres that are on ground with no sound of its own.
  running: { default: 1, smoothing: 0 s } # 0 shuts it off, and 1 again restarts it.
  starter: { smoothing: 0 s } # 1 begins with the starter, and 0 with the engine already running.
  shift: trigger
  behind: { range: [-1, 1], smoothing: 80 ms } # Where the listener is: -1 is dead ahead, and 1 dead astern.
  inside: { smoothing: 80 ms } # 1 is in the cabin.
nodes:
  spark_cut: { envelope: { trigger: shift, hold: 60 ms, decay: 10 ms } }
  motor:
    engine:
      rpm: rpm
      throttle: throttle
      running: running
      starter: starter
      cut: spark_cut
      behind: behind
      inside: inside
      rev_limit: top * 1.02
  # A sub-patch takes the inputs that have its own inputs' names.
  tyres: { use: tyre_noise }
  wind: { use: wind_noise }
  gearbox: { use: gear_change }
output: motor + tyres + wind + gearbox
