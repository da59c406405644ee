extends: car
turbo: { forward: 200 km/h }
