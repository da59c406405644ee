# Running gear from a brochure's figures. Give `mass`, `power`, `drive` and `fuel`, and the torque curve, the gearing
# and the weight's place follow. Add `torque` and `redline` if you have them. It suits a model of your own too.
kind: vehicle
abstract: true
extends: sports_gear

let:
  mass: 1300 kg # at the kerb: a driver is added
  power: 110 kW
  drive: front
  fuel: petrol
  transmission: manual # either changes gear by itself, but an automatic keeps pulling meanwhile
  redline: { match: energy, petrol: 6700 rpm, diesel: 4600 rpm, electric: 16000 rpm }
  torque: torque_at_redline * usual_swell
  battery: 60 kWh

  width: 1.8 m
  height: 1.45 m
  wheelbase: 2.6 m
  tyres: 205/55R16
  drag: 0.32 # the coefficient
  downforce: 0 m2
  grip: 1.12
  ride: 1.7 Hz
  bump: 7 cm
  front_weight: { match: driven, front: 61%, rear: 52%, all: 56% }
  weight_height: 0.35 * height

  # What follows from those
  energy: { match: fuel, gasoline: petrol, gas: petrol, else: $fuel }
  driven: { match: drive, FWD: front, RWD: rear, AWD: all, 4WD: all, 4x4: all, else: $drive }
  laden: mass + 75 kg
  torque_at_redline: power / redline * 1 rad
  usual_swell: { match: energy, petrol: 1.25, diesel: 1.5, electric: 3.3 }
  knee: min(torque_at_redline / torque * 0.9, 0.8) # where the torque starts to fall, as a share of the redline
  drag_area: drag * 0.84 * width * height
  # Where the air takes all the power that reaches the road.
  top_speed: (0.85 * power / 1 W / (0.6 * drag_area / 1 m2)) ^ (1 / 3) * 1 m/s
  first_gear_speed: clamp(0.235 * top_speed, 32 km/h, 75 km/h)
  gear_span: top_speed * 1.03 / first_gear_speed
  reach: redline / 1 rad * tyre_radius(tyres) # the speed at the redline, were there no gears

limits:
  drive: { one_of: [front, rear, all, FWD, RWD, AWD, 4WD, 4x4] }
  fuel: { one_of: [petrol, diesel, electric, gasoline, gas] }
  transmission: { one_of: [manual, automatic, DCT, CVT] }
  mass: { range: [400 kg, 5000 kg] }
  power: { range: [mass * 12 W/kg, mass * 1000 W/kg], why: "that is for its `mass`" }
  redline: { range: [3000 rpm, 25000 rpm] }
  torque: { range: [torque_at_redline, 6 * torque_at_redline], why: "that is what gives its `power` below its `redline`" }

battery: { if: energy is electric, capacity: battery }

motion:
  wheeled:
    mass: laden
    centre_of_mass: { along: (front_weight - 50%) * wheelbase, up: weight_height }
    suspension: { spring: { frequency: ride }, travel: 1 g / (2 * pi * ride) ^ 2 + bump }
    tyres: { grip: grip, cornering_stiffness: 17 * grip, slip_stiffness: 22 * grip, mass: tyre_radius(tyres) * 58 kg/m }
    axles:
      front:
        drive: (driven is front) + 0.42 * (driven is all)
        brake: front_weight + 16%
        anti_roll: if(driven is front, 0.3, 0.6)
      rear:
        drive: (driven is rear) + 0.58 * (driven is all)
        brake: 84% - front_weight
        anti_roll: 0.35
        tyres: { grip: 1.07 * grip, cornering_stiffness: 21 * grip }
    engine:
      torque: torque
      # Flat as far as the knee, and then what gives the full power just short of the redline.
      curve:
        - [0.12 * redline, 0.5]
        - [0.6 * knee * redline + 0.07 * redline, 1]
        - [knee * redline + 0.03 * redline, 1]
        - [(knee + 0.92) / 2 * redline, "min(1, 0.97 * torque_at_redline / torque / ((knee + 0.92) / 2))"]
        - [0.92 * redline, "min(1, torque_at_redline / torque / 0.92)"]
        - [redline, 0.94 * torque_at_redline / torque]
      idle: clamp(0.12 * redline, 750 rpm, 1500 rpm)
      launch: 0.5 * redline
      redline: redline
      braking: 0.16 * torque
      flywheel: (0.06 + torque / 4000 Nm) * 1 kg*m2
    gearbox:
      # The steps close up towards the top.
      ratios: [gear_span, gear_span ^ 0.66, gear_span ^ 0.43, gear_span ^ 0.26, gear_span ^ 0.12, 1]
      reverse: 1.3 * gear_span
      final_drive: reach / (1.03 * top_speed)
      efficiency: if(driven is all, 0.85, 0.87)
      shift_time: if(transmission is manual, 350 ms, 150 ms)
      shift_drive: if(transmission is manual, 0, 0.7)
    electric:
      if: energy is electric
      power: power
      torque: torque
      redline: redline
      ratio: reach / (0.74 * top_speed) # one gear must pull away too, so it runs out of revs first
      regeneration: 0.18 g * laden * 0.74 * top_speed / redline * 1 rad
    aero: { drag_area: drag_area, downforce_area: downforce }
