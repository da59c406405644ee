# A stand full of people: a babble in the bands of their vowels, which swells now and then to a cheer and applause.
extends: open_air
nodes:
  cheer: { envelope: { trigger: chance * 0.8, attack: 0.7 s, hold: 0.8 s, decay: 9 s } }
  syllables: { lowpass: { in: dice, cutoff: 7 Hz, gain: 30 } }
  chest: { bandpass: { in: air * (1 + syllables), centre: 300 Hz, q: 2.5, gain: 0.16 } }
  mouth: { bandpass: { in: air * (1 - syllables), centre: 600 + 220 * cheer + 200 * chance, q: 3, gain: 0.16 } }
  tongue: { bandpass: { in: air * (1 + chance), centre: 1350 + 500 * syllables, q: 4, gain: 0.05 + 0.04 * cheer } }
  hands: { lowpass: { in: dice, cutoff: 200 Hz, gain: 4.5 } }
  clap: { envelope: { trigger: hands, attack: 0.3 ms, decay: 25 ms } }
  applause: { bandpass: { in: air * clap, centre: 2100 Hz, q: 1, gain: cheer * 0.12 } }
output: (chest + mouth + tongue) * (1 + cheer) + applause
