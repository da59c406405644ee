extends: builtin:car
seats:
  driver:
    adjust: { slide: [5 cm, 20 cm], back: rear_seat }
