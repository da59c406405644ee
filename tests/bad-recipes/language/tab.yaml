kind: effect
modules:
	pop: { burst: 1 }
