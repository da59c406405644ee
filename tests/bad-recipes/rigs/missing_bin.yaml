kind: rig
file: lost_bin.gltf
