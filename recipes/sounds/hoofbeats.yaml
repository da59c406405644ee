# One hoof on hard ground: the toe, then the heel a moment later. The game plays it for each footfall.
kind: sound
duration: 0.25 s
radius: 4 m
inputs:
  speed: { range: [0, 20 m/s], default: 4 m/s }
nodes:
  toe: { envelope: { attack: 0.3 ms, decay: 18 ms } }
  heel: { delay: { in: toe, time: 0.028 - speed * 0.001, gain: 0.6 } }
  grit: { noise: { gain: toe + heel } }
  # A hoof is a hollow cup, which rings like a short pipe.
  cup: { pipe: { in: grit, length: 13 cm - speed * 0.001, reflection: -0.88, damping: 3 kHz } }
  clop: { bandpass: { in: cup, centre: 900 Hz, q: 1.4, gain: 1.6 } }
  weight: { envelope: { attack: 2 ms, decay: 110 ms } }
  thud: { sine: { frequency: 70 + 50 * weight, gain: weight * 0.3 } }
output: (clop + thud) * (0.9 + speed / 30)
