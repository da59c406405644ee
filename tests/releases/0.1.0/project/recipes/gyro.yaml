extends: builtin:gyrocopter
