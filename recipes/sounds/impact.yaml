# A car hits something: a boom, a crunch, and panels that ring. A harder hit is louder, longer and brighter.
kind: sound
duration: 1.1 s
fade_out: 0.2 s
radius: 8 m
inputs:
  speed: { range: [0, 30 m/s], default: 12 m/s }
nodes:
  force: sqrt(speed / 30)
  blow: { envelope: { attack: 2 ms, decay: 0.25 + 0.3 * force } }
  boom: { sine: { frequency: 48 + 60 * blow, gain: blow } }
  # Slow noise, squared, chops the crunch into separate cracks.
  crumple: { envelope: { attack: 1 ms, hold: 0.06 * force, decay: 0.15 + 0.7 * force } }
  grit: { noise: {} }
  chop: { lowpass: { in: grit, cutoff: 70 Hz, gain: 30 } }
  crunch: { lowpass: { in: grit * crumple * (0.4 + chop * chop), cutoff: 900 + 5000 * force } }
  # A plate's modes are not harmonic.
  ring: { envelope: { attack: 1 ms, decay: 0.8 s } }
  panels: { partials: { base: 173 Hz, orders: { 1: 1, 1.59: 0.7, 2.31: 0.6, 3.87: 0.4, 5.43: 0.3, 8.2: 0.2 }, gain: ring } }
  crash: { shaper: { in: boom * 0.9 + crunch * 0.9 + panels * 0.09, drive: 1.4, gain: 0.85 * force } }
output: crash
