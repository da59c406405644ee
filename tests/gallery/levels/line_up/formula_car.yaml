extends: builtin:open_wheeler
let: { length: 5200 mm, wheelbase: 3300 mm, tyres: 405/720R18, front_tyres: 305/720R18, paint: paint, livery: two_tone, number: 16 }
