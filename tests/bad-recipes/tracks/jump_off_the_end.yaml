kind: track
centreline: { closed: false, points: [{ along: 0 }, { along: 600 m }] }
jumps:
  leap: { at: end, height: 2 m }
