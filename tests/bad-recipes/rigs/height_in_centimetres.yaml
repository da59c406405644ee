kind: rig
height: 176
