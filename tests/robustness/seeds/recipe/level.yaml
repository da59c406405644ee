extends: outdoors
ground: { size: 100 m, material: rail }
props:
  post: { repeat: 3, use: guard_post, at: { along: 5 m + index * 4 m, across: 6 m }, heading: 30, scale: 1.5, mirror: across }
player: { at: { along: -2 m }, heading: 10 }
