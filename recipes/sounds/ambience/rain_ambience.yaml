# Steady rain: the hiss of far drops, and the patter of near ones.
extends: open_air
nodes:
  hiss: { bandpass: { in: air, centre: 3800 Hz, q: 0.4, gain: 0.028 } }
  body: { lowpass: { in: dice, cutoff: 500 Hz, gain: 0.04 } }
  drops: { lowpass: { in: dice, cutoff: 160 Hz, gain: 4.6 } }
  splash: { envelope: { trigger: drops, attack: 0.2 ms, decay: 14 ms } }
  patter: { bandpass: { in: air * splash, centre: 2400 * exp(chance * 2), q: 4, gain: 0.22 } }
output: hiss + body + patter
