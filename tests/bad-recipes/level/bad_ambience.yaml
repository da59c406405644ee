extends: builtin:outdoors
ground: { size: 50 m, material: grass }
ambience:
  wind: { volume: 9 }
  fans: { use: crowd_ambiance }
