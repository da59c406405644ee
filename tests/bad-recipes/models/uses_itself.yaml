kind: prop
parts:
  inner: { use: uses_itself }
