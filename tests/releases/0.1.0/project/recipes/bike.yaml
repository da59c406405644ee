extends: builtin:motorbike
