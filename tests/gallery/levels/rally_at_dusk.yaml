extends: [builtin:rally, builtin:dusk]
