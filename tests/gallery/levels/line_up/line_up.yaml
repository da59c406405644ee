# Twelve vehicles, each from at most ten lines.
kind: level
extends: builtin:outdoors
ground: { size: 400 m, material: paving }
sky: { sun: { heading: 25 deg, elevation: 42 deg } }
player: { rig: builtin:mannequin, at: { along: 40 m } }
vehicles:
  racing_kart: { use: racing_kart, at: { along: 0 m, across: -5.6 m }, heading: -32 deg }
  formula_car: { use: formula_car, at: { along: 0 m, across: -1.9 m }, heading: -32 deg }
  supercar: { use: supercar, at: { along: 0 m, across: 1.9 m }, heading: -32 deg }
  classic_coupe: { use: classic_coupe, at: { along: 0 m, across: 5.6 m }, heading: -32 deg }
  hot_hatch: { use: hot_hatch, at: { along: -6.5 m, across: -6.7 m }, heading: -32 deg }
  city_car: { use: city_car, at: { along: -6.5 m, across: -2.2 m }, heading: -32 deg }
  rally_car: { use: rally_car, at: { along: -6.5 m, across: 2.2 m }, heading: -32 deg }
  muscle_car: { use: muscle_car, at: { along: -6.5 m, across: 6.7 m }, heading: -32 deg }
  estate: { use: estate, at: { along: -13 m, across: -7.8 m }, heading: -32 deg }
  minibus: { use: minibus, at: { along: -13 m, across: -2.6 m }, heading: -32 deg }
  truck: { use: truck, at: { along: -13 m, across: 2.6 m }, heading: -32 deg }
  courier: { use: courier, at: { along: -13 m, across: 7.8 m }, heading: -32 deg }
