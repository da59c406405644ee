# A hiss of spray on a wet road, and sloshing where the water is deep.
extends: tyres_on_ground
inputs:
  depth: { range: [0, 1 m], smoothing: 80 ms }
nodes:
  flow: min(speed / 20, 1.8)
  spray: { bandpass: { in: grain, centre: 4200 + speed * 25, q: 0.6, gain: flow * (0.05 + 0.05 * skid) } }
  scrub: { bandpass: { in: grain, centre: 1200 Hz, q: 1.2, gain: pace * (0.04 + 0.12 * skid) } }
  dice: { noise: {} }
  waves: { lowpass: { in: dice, cutoff: 9 Hz, gain: 70 } }
  # Bubbles of every size: a band that is thrown about.
  slosh:
    bandpass:
      in: grain * (0.4 + abs(waves))
      centre: 750 * exp(waves * 0.5)
      q: 2
      gain: smoothstep(0, 0.25, depth) * min(sqrt(speed / 4), 1.5) * 0.5
output: (spray + scrub + slosh) * size
