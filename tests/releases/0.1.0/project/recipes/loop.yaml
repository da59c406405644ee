kind: track
width: 8 m
centreline: { file: ../survey/loop.csv }
