# Tyres: a roar that grows with speed, and a squeal whose pitch wanders as the tread sticks and slips.
# In a game, it has only those tyres that are on ground with no sound of its own.
kind: sound
let:
  squeal_pitch: 920 Hz
inputs:
  skid: { range: [0, 1] }
  speed: { range: [0, 80 m/s] }
  tyre_roar: { range: [0, 1], default: 1 } # The share of the tyres whose roar it has.
nodes:
  grain: { noise: {} }
  roar: { bandpass: { in: grain, centre: 600 + speed * 5, q: 0.9, gain: speed / 80 * 0.16 * tyre_roar } }
  scrub: { bandpass: { in: grain, centre: 1500 Hz, q: 2.5, gain: skid * 0.35 } }
  wander: { lowpass: { in: grain, cutoff: 22 Hz, gain: 2.2 } }
  squeal:
    partials:
      base: squeal_pitch * (0.88 + 0.16 * skid + wander)
      orders: { 1: 1, 1.5: 0.25, 2: 0.4, 3: 0.15 }
      gain: smoothstep(0.15, 0.9, skid) * 0.075 * (1 + wander * 7)
output: roar + scrub + squeal
