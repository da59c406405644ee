# A straight six built additively, from the plainest nodes. For one made of cylinders and pipes, see six.yaml.
kind: sound
redline: 7000 rpm
fade_in: 0.25 s
fade_out: 0.8 s
inputs:
  rpm: { range: [0, 9000], default: 850 }
  throttle: { range: [0, 1] }
  skid: { range: [0, 1] }
  speed: { range: [0, 80 m/s] }
nodes:
  # A six fires three times a turn, so the third order is loudest. The half orders under it make it smooth.
  crank:
    partials:
      base: rpm / 60
      gain: 0.25
      orders:
        { 0.5: 0.1, 1: 0.18, 1.5: 0.3, 2: 0.2, 2.5: 0.12, 3: 1, 3.5: 0.08, 4: 0.1,
          4.5: 0.22, 5: 0.07, 5.5: 0.05, 6: 0.5, 7.5: 0.1, 9: 0.25, 10.5: 0.05, 12: 0.12 }
  firing: { pulse: { frequency: rpm / 60 * 3, width: 12 % } }
  exhaust: { lowpass: { in: firing, cutoff: 400 Hz, gain: 0.35 } }
  intake: { noise: { gain: throttle * 0.12 } }
  # The filter opens with revs and throttle, and the compressor keeps the idle audible.
  voice: { ladder: { in: crank + exhaust + intake, cutoff: 300 + rpm * 0.35 + throttle * 2500, resonance: 0.2 } }
  engine: { compressor: { in: voice, threshold: -18 dB, ratio: 4, attack: 10 ms, release: 150 ms } }

  scrub: { noise: {} }
  tyres: { bandpass: { in: scrub, centre: 1400 Hz, q: 4, gain: skid * 0.8 } }
  air: { noise: {} }
  wind: { lowpass: { in: air, cutoff: 500 Hz, gain: (speed / 80) ^ 2 * 0.6 } }
output: engine + tyres + wind
