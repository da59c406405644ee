kind: sound
nodes:
  hiss: { noise: {} }
  ring: { comb: { in: hiss, time: 5 ms, feedback: 1.2 } }
  squeal: { ladder: { in: ring, cutoff: 1 kHz, resonance: 4 } }
  thin: { bandpass: { in: squeal, centre: 5 ms, q: 0 } }
output: thin
