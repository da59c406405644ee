# A breeze, with gusts that stir the leaves.
extends: open_air
nodes:
  gust: { envelope: { trigger: chance * 0.9, attack: 1.6 s, decay: 14 s } }
  rush: { lowpass: { in: air, cutoff: 260 + 380 * gust, q: 0.9, gain: 0.03 + 0.03 * gust } }
  leaves: { bandpass: { in: dice, centre: 3600 Hz, q: 0.6, gain: 0.0006 + 0.003 * gust } }
output: rush + leaves
