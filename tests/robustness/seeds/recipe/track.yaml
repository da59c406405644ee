kind: track
width: 8 m
centreline:
  points:
    line: { along: 0 }
    bend: { along: 60 m, across: 30 m, up: 2 m, width: 9 m, bank: -4 deg }
    last: { along: -20 m, across: 50 m }
kerbs: { width: 1 m, corner_radius: 80 m }
run_off: { width: 4 m }
rails: { offset: 3 m, post_spacing: 8 m }
features:
  lamp: { use: lamp_post, from: line + 10 m, to: bend, every: 25 m, side: left, offset: 1 m }
scatter:
  posts: { use: guard_post, count: 5, between: [8 m, 20 m], scale: [1, 2] }
terrain: { extent: 60 m, cell: 20 m, hills: { height: 4 m, size: 100 m } }
race: { grid_slots: 2, grid_spacing: 8 m, checkpoint_spacing: 50 m }
