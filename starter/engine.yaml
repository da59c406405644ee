# Run `paddock audio audition engine`, and edit this while it plays.
extends: builtin:v8
nodes:
  motor:
    engine:
      exhaust_length: 2.2 m
      muffler: 0.45
