# A speedometer and a rev counter under a hood, with the gear between them. They follow the vehicle's telemetry.
# The origin is between the dials, and the driver is behind it.
kind: prop

let:
  redline: 7000 rpm
  first_gear: 1 # an electric car shows D
  offset: 6.3 cm
  sweep: 240 deg
  drum: { up: 3.4 cm, along: 3.47 cm }

groups:
  speed: { pivot: { across: offset }, follow: { speed: [0, 320 km/h], axis: along, range: [0, sweep] } }
  revs: { pivot: { across: -offset }, follow: { rpm: [0, redline * 8 / 7], axis: along, range: [0, sweep] } }
  gear: { pivot: $drum, follow: { gear: [-1, 8], axis: across, range: [72 deg, -252 deg] } }

tools:
  recess: { box: { along: [-8 cm, 2 mm], up: [-5.6 cm, 5.8 cm], across: [-13 cm, 13 cm], bevel: 2 mm } }

parts:
  hood:
    box: { along: [-3 cm, 16 cm], up: [-7 cm, 7.5 cm], across: [-16 cm, 16 cm], bevel: 4 cm }
    cut: [recess]
    material: trim
  bezel:
    torus: { centre: { across: offset }, axis: along, radius: 4.8 cm, tube: 3 mm, segments: 16 }
    material: alloy
    mirror: across
  dial:
    cylinder:
      from: { along: -1 mm, across: offset }
      to: { along: 1 cm, across: offset }
      radius: 4.8 cm
      segments: 16
    material: display
    mirror: across
  mark:
    repeat: { dial: 2, step: 9 }
    let:
      is_red: dial is 0 and step > 6
      glow: { match: dial, 0: { match: step, 7: tail_lamp, 8: tail_lamp, else: head_lamp }, 1: head_lamp }
    box: { along: [-2 mm, 0], up: [3.6 cm, 4.3 cm], across: [-1 mm - is_red * 1 mm, 1 mm + is_red * 1 mm] }
    turn: { roll: (step - 4) * sweep / 8 }
    at: { across: (2 * dial - 1) * offset }
    material: $glow
  figure:
    repeat: 3
    let: { kmh: { match: index, 0: 80, 1: 160, 2: 240 }, angle: (index - 1) * sweep / 4 }
    text: { text: $kmh, height: 7 mm, depth: 1 mm, facing: back }
    at: { along: -1 mm, up: 2.6 cm * cos(angle), across: offset - 2.6 cm * sin(angle) }
    material: head_lamp
  needle:
    repeat: 2
    let: { shows: { match: index, 0: revs, 1: speed } }
    box: { along: [-4.5 mm, -2.5 mm], up: [-5 mm, 4 cm], across: [-1.5 mm, 1.5 mm] }
    turn: { roll: -sweep / 2 }
    at: { across: (2 * index - 1) * offset }
    material: tail_lamp
    group: $shows
  # The figures stand round a drum inside the hood, and only the one at the front comes through.
  gear:
    repeat: 10
    let: { figure: { match: index, 0: R, 1: N, 2: $first_gear, 3: 2, 4: 3, 5: 4, 6: 5, 7: 6, 8: 7, 9: 8 } }
    text: { text: $figure, centre: { along: -3.2 cm }, height: 1.8 cm, depth: 1.5 mm, facing: back }
    turn: { pitch: (2 - index) * 36 deg }
    at: $drum
    material: head_lamp
    group: gear
