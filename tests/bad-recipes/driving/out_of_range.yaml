kind: vehicle
extends: car
motion:
  wheeled:
    mass: -1500 kg
    tyres: { grip: 13 }
    engine: { launch: 9000 rpm, curve: [[5000 rpm, 1], [2000 rpm, 0.8]] }
    gearbox: { ratios: [1, 1.5] }
