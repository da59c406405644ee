# What the sounds of a level's ambience share. They come and go slowly, and have noise to draw on.
kind: sound
abstract: true
fade_in: 1 s
fade_out: 0.5 s
radius: 20 m
nodes:
  air: { noise: {} }
  dice: { noise: {} }
  # It rises through 0.5, and so fires an envelope, every few seconds and at random.
  chance: { lowpass: { in: dice, cutoff: 5 Hz, gain: 25 } }
