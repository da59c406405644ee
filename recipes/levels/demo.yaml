# The demo: five stations round a plaza, a ramp, a garage yard, and a road to the circuit, where a race is on.
#
# The player starts at the origin and looks `along`; `across` is to their left. A heading turns left from there.
# The paving, the yard, the lawn and the roads belong to the track `circuit`, so that they are one seamless surface.
kind: level
extends: track_day # its sky, its track and its race
let:
  edge: 32 m # of the paving
  walled: { along: 14 m, across: -15 m }
  garage_mouth: 14 m
  garage_lane: 15 m
  turret: { along: -4 m, across: 22 m }
  horse: { along: -6 m, across: -22 m }
  # The garage's yard is behind the player and to their right. Its bays are counted from the plaza.
  workshop_front: -36 m
  first_bay: -41.5 m
  bay: -7 m
  lift_along: -91 m
  lift_across: -24 m
  lift: { along: lift_along, across: lift_across }
  pond: { along: -86 m, across: 18 m }

player:
  at: { along: 0, across: 0 }
  seated_in: null

vehicles:
  car: { use: car, grid: null, at: { along: 9 m }, heading: 125 deg }
  walled_car: { use: car, at: $walled, heading: 180 deg, colours: { paint: "#166fa3" } }
  garage_car: { use: car, at: { along: garage_mouth - 6 m, across: garage_lane }, colours: { paint: "#d9600f" } }
  safari: { use: safari, at: { along: -20 m, across: -13 m }, heading: 30 deg }
  turret: { use: turret, at: $turret, heading: 90 deg }
  horse: { use: horse, at: $horse, heading: 90 deg }
  motorbike:
    use: motorbike
    at: { along: first_bay, across: workshop_front + 2.5 m }
    heading: 90 deg
    colours: { paint: "#e0620d" }
  bicycle:
    use: bicycle
    at: { along: first_bay + bay, across: workshop_front + 2.5 m }
    heading: 90 deg
    colours: { paint: "#12a594" }
  hover_bike:
    use: hover_bike
    at: { along: first_bay + 2 * bay, across: workshop_front + 2.5 m }
    heading: 90 deg
    colours: { paint: "#5a35c8" }
  gyrocopter: # far enough out for its rotor and its chase camera to clear the building
    use: gyrocopter
    at: { along: first_bay + 3 * bay, across: workshop_front + 10 m }
    heading: 90 deg
    colours: { paint: signal_yellow }
  yard_car: { use: car, at: { along: lift_along - 12 m, across: lift_across }, colours: { paint: "#2f8f4e" } }

lifts:
  lift: { use: lift_platform, at: $lift, floors: { ground: 0 m, first_floor: 4 m, roof: 8 m } }

water:
  pond: { at: $pond, length: 14 m, width: 10 m, depth: 50 cm }

ambience:
  grandstand: { use: crowd_ambience, at: { along: 114 m, across: 20 m, up: 4 m } }
  hairpin_stand: { use: crowd_ambience, at: { along: 478 m, across: -258 m, up: 20 m } }

items:
  fuel_can: { fuel: 10 l, carried: 2 }
  repair_kit: { repairs: 50%, carried: 2 }
  sandwich: { food: 40%, carried: 1 }
  roof_box: { storage: 6, carried: 1 }
depots:
  pumps: { at: { along: -36.5 m, across: workshop_front - 4 m }, reach: 5 m }

# Gentler rivals than a track day's: they keep to the middle of the road, and leave the racing line to the player.
race:
  racers:
    blue: { use: open_wheeler, number: 5, line: centre, pace: 0.8 }
    yellow: { line: centre, pace: 0.85 }
    green: { use: racing_coupe, number: 24, line: centre, pace: 0.82 }
    white: { use: racing_hatchback, number: 63, colours: { livery: crimson }, line: centre, pace: 0.79 }

props:
  # 1. The car
  car_stand: { use: roundel, at: { along: 9 m } }
  car_sign:
    use: sign
    with:
      number: "1"
      title: THE CAR
      text: |
        Look at a door and press E.
        Drive with W A S D.
        Q changes seat, V the view.
        E gets you out again.
    at: { along: 8.5 m, across: -6.8 m }
    heading: 155 deg

  # 2. The same car, with no room to open the driver's door
  wall: { use: wall, at: { along: 14 m, across: -16.42 m } }
  walled_bay: { use: parking_bay, with: { half_width: 1.1 m }, at: $walled }
  wall_sign:
    use: sign
    with:
      number: "2"
      title: BLOCKED DOORS
      text: |
        The wall shuts out two doors.
        Get in on the open side, press Q
        until you have the wheel, and
        drive off: they open again.
    at: { along: 6.5 m, across: -17.5 m }
    heading: 115 deg

  # 3. A roof too low to stand under
  garage: { use: low_garage, at: { along: garage_mouth, across: garage_lane }, heading: 180 deg }
  garage_bay: { use: parking_bay, at: { along: garage_mouth - 6 m, across: garage_lane } }
  garage_sign:
    use: sign
    with:
      number: "3"
      title: LOW GARAGE
      text: |
        Drive in and press E.
        There is no room to stand,
        so see where you end up.
    at: { along: 13.5 m, across: 8.8 m }
    heading: -160 deg

  # 4. A mount with no wheels
  turret_stand: { use: roundel, with: { radius: 3.2 m, blocks: 12 }, at: $turret }
  target:
    repeat: 3
    use: target
    at: { along: -14 m + index * 10 m, across: 46 m }
    heading: -90 deg
  turret_sign:
    use: sign
    with:
      number: "4"
      title: THE TURRET
      text: |
        Press E to take the seat.
        Aim with W A S D: the seat
        turns with the gun.
    at: { along: 1.5 m, across: 23 m }
    heading: -100 deg

  # 5. A mount with ideas of its own
  horse_stand: { use: sand_ring, at: $horse }
  stable: { use: stable, at: { along: -6 m, across: -42 m }, heading: 90 deg }
  north_fence: { use: fence, with: { panels: 6 }, at: { along: 6 m, across: -48 m } }
  south_fence: { use: fence, with: { panels: 6 }, at: { along: -19 m, across: -48 m } }
  back_fence: { use: fence, with: { panels: 10 }, at: { along: 6 m, across: -48.2 m }, heading: 90 deg }
  horse_sign:
    use: sign
    with:
      number: "5"
      title: THE HORSE
      text: |
        Press E to mount, W to ride.
        Space jumps. Q moves to
        the back of the saddle.
    at: { along: -0.5 m, across: -25 m }
    heading: 100 deg

  safari_bay: { use: parking_bay, at: { along: -20 m, across: -13 m }, heading: 30 deg }
  ramp: { use: ramp, at: { along: -18 m }, heading: 180 deg }
  ramp_flag: { use: flag, with: { cloth: panel_yellow, height: 5 m }, at: { along: -27 m, across: 4.2 m }, mirror: across }
  archway: { use: archway, at: { along: edge + 1.5 m } }
  race_sign:
    use: sign
    with:
      number: "6"
      title: THE RACE
      text: |
        Pole position is kept for you.
        Drive out and cross the line,
        or press G in any car to
        start afresh from the grid.
    at: { along: edge - 3 m, across: -7.8 m }
    heading: 170 deg

  # 7 to 12. The garage
  workshop: { use: workshop, at: { along: first_bay + 1.5 * bay, across: workshop_front }, heading: 90 deg }
  motorbike_sign:
    use: sign
    with:
      number: "7"
      title: THE MOTORBIKE
      text: |
        Ride with W A S D: it leans
        into the turns by itself.
        Space hops. Shift is the turbo.
    at: { along: first_bay + 0.5 * bay, across: workshop_front + 50 cm }
    heading: 90 deg
  bicycle_sign:
    use: sign
    with:
      number: "8"
      title: THE BICYCLE
      text: |
        W pedals, S brakes, A D steer.
        Hold Shift to sprint.
        H rings the bell.
    at: { along: first_bay + 1.5 * bay, across: workshop_front + 50 cm }
    heading: 90 deg
  hover_bike_sign:
    use: sign
    with:
      number: "9"
      title: THE HOVER BIKE
      text: |
        Ride with W A S D.
        Space rises and C sinks.
        Shift is the turbo.
    at: { along: first_bay + 2.5 * bay, across: workshop_front + 50 cm }
    heading: 90 deg
  gyrocopter_sign:
    use: sign
    with:
      number: "10"
      title: THE GYROCOPTER
      text: |
        Hold W down the runway:
        it needs about 80 m.
        Space lifts the nose to climb,
        C lowers it. A and D turn.
    at: { along: first_bay + 3.5 * bay, across: workshop_front + 50 cm }
    heading: 90 deg
  runway:
    use: runway
    with: { length: 88 m }
    at: { along: first_bay + 3 * bay, across: workshop_front + 14 m }
    heading: 90 deg
  fuel_pump: { repeat: 2, use: fuel_pump, at: { along: -36.5 m, across: workshop_front - 2.5 m - index * 3 m } }
  owner_sign:
    use: sign
    with:
      number: "11"
      title: MAKE IT YOURS
      text: |
        F opens a vehicle's menu:
        lock, refuel, repair, storage,
        paint and pick up.
        L is the lights, H the horn.
        The pumps have cans and kits.
    at: { along: -35 m, across: -10.5 m }
    heading: -15 deg
  lift_tower: { use: lift_tower, at: $lift }
  lift_sign:
    use: sign
    with:
      number: "12"
      title: THE LIFT
      text: |
        Drive on and honk with H,
        then choose a floor.
        On foot, step on and press E.
    at: { along: lift_along - 4.5 m, across: lift_across + 5.2 m }
    heading: 160 deg
  pond: { use: pond, at: $pond }

  # Scenery
  clubhouse: { use: clubhouse, at: { along: edge, across: -20 m }, heading: 180 deg }
  red_tent: { use: canopy, at: { along: edge - 3 m, across: 13 m }, heading: 180 deg }
  navy_tent: { use: canopy, with: { cloth: panel_navy }, at: { along: edge - 3 m, across: 19 m }, heading: 180 deg }
  yellow_tent: { use: canopy, with: { cloth: panel_yellow }, at: { along: edge - 3 m, across: 25 m }, heading: 180 deg }
  flag:
    repeat: 5
    use: flag
    at: { along: edge + 8 m + index * 9 m, across: -7 m }
  hedge:
    repeat: 3
    use: planter
    at: { along: 12 m + index * 7 m, across: edge - 1 m }
    heading: 90 deg
    mirror: across
  south_hedge:
    repeat: 3
    use: planter
    at: { along: 1 m - edge, across: 13 m + index * 7 m }
  bench:
    repeat: 3
    use: bench
    at: { along: 12 m + index * 7 m, across: edge - 2.3 m }
    heading: -90 deg
    mirror: across
  lamp:
    repeat: 3
    use: lamp_post
    at: { along: (index - 1) * 27 m + 3 m, across: edge + 0.6 m }
    heading: -90 deg
    mirror: across
  tree:
    repeat: 4
    use: lime_tree
    at:
      along: 24 m + index * 9 m
      across: edge + 6 m + mod(index, 2) * 5 m
    heading: index * 70 deg
    scale: 0.85 + 0.15 * mod(index, 3)
    mirror: across
  south_tree: # on the left only, since the garage is on the right
    repeat: 2
    use: lime_tree
    at:
      along: -24 m - index * 9 m
      across: edge + 6 m + mod(index, 2) * 5 m
    heading: index * 70 deg
    scale: 0.85 + 0.15 * mod(index, 3)
  # Woods behind the ramp, in an arc that leaves the runway's end clear.
  # A sine of the index serves for a scatter that never changes.
  woods:
    repeat: 75
    let:
      bearing: 130 deg + 125 deg * index / count
      distance: 150 m + 28 m * sin(index * 139 deg)
    use: pine
    at: { along: distance * cos(bearing), across: distance * sin(bearing) }
    heading: index * 40 deg
    scale: 1.3 + 0.35 * sin(index * 83 deg)
