# A car that keeps its riders in when none of their exits is free.
kind: vehicle
extends: builtin:car
fallback_exit: false
