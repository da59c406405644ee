kind: sound
nodes:
  hiss: { noise: {} }
  blend: hiss + soft * 0.5
  soft: { lowpass: { in: blend, cutoff: 800 Hz } }
output: soft
