kind: vehicle
extends: [mule, "builtin:hatchback_gear"]
