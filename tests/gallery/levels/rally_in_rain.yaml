extends: [builtin:rally, builtin:night, builtin:rain]
