# What tests/peers/blender_track.py builds. Paddock adds UVs, textures, terrain, collision and a racing line to it.
kind: track
abstract: true
wear: 0
kerbs: { where: everywhere, with: { stripe: 3 m } }
rails: { offset: 3 m, post_spacing: 4 m }
features:
  lamps: { use: builtin:lamp_post, every: 40 m, side: left, offset: 1.5 m }
scatter:
  trees: { use: builtin:pine, count: 2000, between: [9 m, 74 m], scale: [0.7, 1.4] }
