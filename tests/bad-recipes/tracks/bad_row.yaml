kind: track
centreline: { file: bad_row.csv }
