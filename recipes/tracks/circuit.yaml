# The demo's circuit, run anticlockwise, with the plaza's floor, the road between them, and all the land around.
kind: track
extends: dressed_track

let:
  straight: 95 m # from the middle of the plaza to the start straight
  plaza: 32 m # from its middle to an edge

width: 12 m
centreline:
  # The curve passes through each point, and the first is on the start line. Three in a line make a straight.
  # A positive bank raises the left edge.
  points:
    start: { along: straight, across: -25 m, up: 0 }
    braking: { along: straight, across: -170 m, up: 0 }
    turn_one: { along: 165 m, across: -255 m, up: 2 m, bank: -3 deg }
    climb: { along: 300 m, across: -235 m, up: 9 m }
    hairpin_entry: { along: 432 m, across: -258 m, up: 15 m, width: 14 m }
    hairpin_exit: { along: 446 m, across: -210 m, up: 16 m, width: 14 m }
    dip: { along: 335 m, across: -125 m, up: 9 m }
    esses: { along: 345 m, across: -20 m, up: 5 m }
    crest: { along: 440 m, across: 70 m, up: 9 m }
    sweep: { along: 440 m, across: 230 m, up: 5 m, bank: -5 deg }
    tunnel_exit: { along: 270 m, across: 292 m, up: -2 m }
    last_corner: { along: 140 m, across: 255 m, up: -1 m, bank: -3 deg }
    onto_straight: { along: straight, across: 150 m, up: 0 }

# A distance may be measured from a named point, so that it stays put when an earlier corner moves.
sections:
  underground:
    from: tunnel_exit - 130 m
    to: tunnel_exit + 20 m
    verge: concrete
    kerbs: { where: nowhere }
    run_off: { where: nowhere }
    rails: { offset: 1.5 m }

features:
  tunnel: { use: tunnel, ends: tunnel_portal, from: tunnel_exit - 112 m, to: tunnel_exit }
  grandstand: { at: start - 45 m }
  hairpin_stand: { use: grandstand, at: hairpin_entry + 30 m, within: 40 m, side: right, offset: 5 m }
  tyres: { corner_radius: 65 m }

scatter:
  pines: { per_km: 420, between: [12 m, 170 m] }
  oaks: { per_km: 130, between: [10 m, 130 m] }

# A side road joins whichever road its end lies on, and the rail there opens for it.
side_roads:
  access_road:
    width: 8 m
    centreline:
      points: [{ along: plaza }, { along: straight }]

# Level ground that is kept free of props.
clearings:
  lawn: { along: [-110 m, 78 m], across: [-70 m, 70 m] }
  plaza: { along: [-plaza, plaza], across: [-plaza, plaza], material: paving }
  yard: { along: [-108 m, -plaza], across: [-46 m, -10 m], material: tarmac }
  runway: { along: [-68.5 m, -56.5 m], across: [-10 m, 68 m], material: tarmac }
  climb_out: { along: [-85 m, -40 m], across: [70 m, 260 m] } # no trees past the runway

race: { line_margin: 1.6 m }
