life: 1 s
