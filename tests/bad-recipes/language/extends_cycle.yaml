extends: extends_cycle
