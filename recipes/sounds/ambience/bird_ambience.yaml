# Two birds in a tree, which sing now and then: a trill of falling notes, and a slow whistle of two.
extends: open_air
nodes:
  leaves: { bandpass: { in: air, centre: 1200 Hz, q: 0.7, gain: 0.002 } }
  phrase: { envelope: { trigger: chance * 0.9, attack: 0.12 s, hold: 0.5 s, decay: 0.5 s } }
  notes: { saw: { frequency: 11 + chance * 8 } }
  breath: max(0.7 - notes * notes, 0) # Each note swells and dies.
  trill: { sine: { frequency: 4100 - 650 * notes + 500 * phrase, gain: phrase * breath * 0.016 } }
  call: { envelope: { trigger: chance * -0.85, attack: 60 ms, hold: 0.8 s, decay: 0.3 s } }
  beat: { sine: { frequency: 2.6 Hz } }
  whistle: { sine: { frequency: 3000 + 380 * tanh(beat * 6), gain: call * beat * beat * 0.009 } }
output: trill + whistle + leaves
