# Loose stones: a crunch of separate grains, a rumble under it, and stones that ping off the wheel arches.
extends: tyres_on_ground
nodes:
  # Slow noise chops a hiss into grains. Its gain keeps its level as its cutoff moves.
  dice: { noise: {} }
  chop: { lowpass: { in: dice, cutoff: 60 + speed * 12, gain: 250 / sqrt(60 + speed * 12) } }
  crunch: { bandpass: { in: grain * (0.1 + 1.4 * abs(chop)), centre: 2300 - 600 * skid, q: 0.7, gain: 0.09 + 0.1 * skid } }
  rumble: { lowpass: { in: dice, cutoff: 170 Hz, gain: 0.4 + 0.3 * skid } }
  throw: { envelope: { trigger: chop * (0.17 + 0.04 * skid), attack: 0.2 ms, decay: 25 ms } }
  ping: { bandpass: { in: grain * throw, centre: 3800 Hz, q: 9, gain: 0.9 } }
output: 1.4 * (crunch + rumble + ping) * size * min(pace, 1)
