extends: stage_field
wet: 1
