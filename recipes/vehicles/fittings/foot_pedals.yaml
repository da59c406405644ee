# A throttle and a brake that go down as they are pressed. The origin is midway between the balls of the feet.
kind: prop

let:
  pitch: 45 deg
  apart: 10 cm
  heel: { along: -6 cm * cos(pitch), up: -6 cm * sin(pitch) }

groups:
  throttle: { pivot: $heel, follow: { throttle: [0, 1], axis: across, range: [-14 deg, 0] } }
  brake: { pivot: $heel, follow: { brake: [0, 1], axis: across, range: [-14 deg, 0] } }

tools:
  pad: { box: { along: [-6 cm, 17 cm], up: [-1.5 cm, 0], across: [-3 cm, 3 cm], top: { along: [-6 cm, 5 cm] } } }

parts:
  throttle: { copy: pad, turn: { pitch: pitch }, at: { across: -apart }, material: alloy, group: throttle }
  brake: { copy: pad, turn: { pitch: pitch }, material: alloy, group: brake }
  foot_rest: { copy: pad, turn: { pitch: pitch }, at: { across: apart }, material: alloy }
