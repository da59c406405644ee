# Pedals in place of a stand-in's engine. List it after the stand-in in `extends`.
kind: vehicle
abstract: true

let:
  cadence: 110 rpm
  gear: clamp(1.3 * max(top_speed, turbo_speed) / (cadence / 1 rad * radius), 0.1, 10)

sound: null

motion:
  wheeled:
    engine: null
    gearbox: null
    pedals:
      cadence: cadence
      gears: [gear]
      # What gives `wheel_torque` from rest: the peak is a third of that torque at full cadence, less the chain's loss.
      power: clamp(wheel_torque * gear * cadence / 1 rad / 3 / 0.96, 10 W, 100 kW)
