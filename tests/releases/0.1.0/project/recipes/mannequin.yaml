extends: builtin:mannequin
vehicles: [car]
