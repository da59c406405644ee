# A kerb: a thump at each stripe, and the buzz of the ribs between.
extends: tyres_on_ground
let:
  stripe: 2 m # as in props/trackside/kerb.yaml
  ribs: 8 # to a stripe
nodes:
  joints: { pulse: { frequency: speed / stripe } }
  knock: { envelope: { trigger: joints, attack: 1 ms, decay: 0.25 / (1 + speed / 10) } }
  thump: { sine: { frequency: 70 + 40 * knock, gain: knock * 0.22 } }
  slap: { bandpass: { in: grain * knock, centre: 1100 Hz, q: 0.8, gain: 0.5 } }
  ridges: { saw: { frequency: speed / stripe * ribs } }
  buzz: { lowpass: { in: ridges * (0.5 + knock), cutoff: 700 Hz, gain: 0.07 } }
  road: { use: tyres_on_tarmac }
output: 2.2 * (thump + slap + buzz) * size * min(pace, 0.85) + road
