# A bicycle's bell, struck over and over while the lever is held.
kind: sound
let:
  note: 2350 Hz
fade_in: 1 ms
fade_out: 0.7 s # It rings on after the lever is let go.
radius: 6 m
nodes:
  lever: { pulse: { frequency: 5.5 Hz } }
  ring: { envelope: { trigger: lever, attack: 0.5 ms, decay: 1.1 s } }
  strike: { envelope: { trigger: lever, attack: 0.2 ms, decay: 60 ms } }
  # A dome's modes are not harmonic, and come in close pairs that beat.
  dome: { partials: { base: note, orders: { 1: 1, 1.004: 0.5, 2.32: 0.45, 2.33: 0.2 }, gain: ring } }
  clapper: { partials: { base: note, orders: { 3.9: 0.6, 5.6: 0.4 }, gain: strike } }
output: (dome + clapper) * 0.2
