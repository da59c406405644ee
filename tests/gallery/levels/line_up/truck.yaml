# A lifted double cab.
extends: builtin:pickup
let: { length: 5700 mm, width: 2030 mm, height: 1960 mm, tyres: 35x12.5R17, tread: mud, paint: paint_sand }
