extends: car
paint: [paint, glass]
