extends: skid_marks
modules:
  fall: { gravity: 1 g }
