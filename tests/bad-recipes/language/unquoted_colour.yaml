extends: sparks
modules:
  cooling:
    colour: #ff8800
