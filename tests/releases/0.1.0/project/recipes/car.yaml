extends: builtin:car
sound: builtin:v8
