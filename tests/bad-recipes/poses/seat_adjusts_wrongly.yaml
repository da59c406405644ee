extends: builtin:car
seats:
  driver:
    adjust: { slide: [5 cm, 20 cm], back: rear_seat }
  passenger:
    adjust: { reach: [0, 10 cm], group: front_door }
