kind: rig
file: lost_bin.gltf
bones: { left_hand: wrist_L }
