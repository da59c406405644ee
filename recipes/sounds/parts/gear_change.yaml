# The knock of a gear going home. It is over at once, so that it never fights the engine's falling note.
kind: sound
inputs:
  shift: trigger
nodes:
  strike: { envelope: { trigger: shift, attack: 0.5 ms, decay: 70 ms } }
  rattle: { noise: { gain: strike } }
  casing: { bandpass: { in: rattle + strike * 0.3, centre: 520 Hz, q: 5, gain: 1.2 } }
output: casing + rattle * 0.03
