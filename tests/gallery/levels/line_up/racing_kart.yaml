extends: builtin:kart
let: { paint: paint_green, livery: stripes, number: 21 }
