kind: level
extends: outdoors
ground: { size: 50 m, material: gras }
