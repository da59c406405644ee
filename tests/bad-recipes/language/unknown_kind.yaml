kind: efect
