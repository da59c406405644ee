//! What a vehicle does, against a real car's figures and against its own spec sheet.

use glam::{Quat, Vec3};
use paddock_formats::motion::{GRAVITY, Motion, SpecSheet};
use paddock_formats::vehicle::Vehicle;
use paddock_sim::proving_ground::{Pad, RoadTest};
use paddock_sim::{DriveInput, STEP};

use super::built::{out, spec, vehicle};
use super::run::{KMH, Run, expect, ground, heading_degrees, keys, slip_degrees, surfaces, tilt_degrees};

#[test]
fn a_supra_measures_as_the_real_one_does() {
    let test = RoadTest::run::<Pad>(&vehicle("supra"), STEP).unwrap();
    expect("skidpad, g", test.skidpad_g, 0.95..=1.15);
    expect("from 70 mph, m", test.braking_from_70_mph_m.unwrap(), 43.0..=52.0);
    expect("the first foot, s", test.rollout_s.unwrap(), 0.25..=0.35);
    expect("to 60 mph from there, s", test.zero_to_60_mph_s.unwrap() - test.rollout_s.unwrap(), 3.65..=3.95);
}

#[test]
fn the_spec_sheet_foretells_the_road_test() {
    for name in ["car", "supra", "hatchback", "six_wheeler", "single_track"] {
        let (sheet, test) = (spec(name).spec_sheet, RoadTest::run::<Pad>(&vehicle(name), STEP).unwrap());
        println!("{name}\n{test}");
        let braking = (100.0 * KMH) * (100.0 * KMH) / (2.0 * GRAVITY * test.braking_from_100_kmh_m.unwrap());
        expect("grip", test.skidpad_g / sheet.grip, 0.9..1.1);
        expect("braking", braking / sheet.braking, 0.9..1.1);
        expect("top speed", test.top_speed_kmh * KMH / sheet.top_speed, 0.95..1.02);
    }
}

/// Drives `vehicle` on the proving ground, and checks each figure of its sheet that a test drive can show.
fn check_sheet(name: &str, vehicle: &Vehicle) {
    let Motion::Wheeled(car) = &vehicle.motion else { return };
    let (sheet, test) = (&car.spec_sheet, RoadTest::run::<Pad>(vehicle, STEP).unwrap());
    let near = |what: &str, ratio: f32, range| expect(&format!("{name}: {what} over the sheet's"), ratio, range);
    near("top speed", test.top_speed_kmh * KMH / sheet.top_speed, 0.97..1.02);
    assert_eq!(sheet.turbo_top_speed.is_some(), vehicle.traits.turbo.is_some());
    if let Some(speed) = sheet.turbo_top_speed {
        near("top speed under turbo", test.turbo_top_speed_kmh.unwrap() * KMH / speed, 0.97..1.02);
    }
    // A slow vehicle reaches its top speed on the 300 ft circle before its tyres let go, and a flyer leaves the ground.
    if sheet.top_speed * sheet.top_speed / 45.72 > sheet.grip * GRAVITY && car.flight.forces.is_empty() {
        near("cornering", test.skidpad_g / sheet.grip, 0.9..1.1);
    }

    let start = |speed: f32| {
        let mut pad = Pad::level_ground(STEP);
        pad.add(vehicle, Vec3::ZERO, Quat::IDENTITY, speed).unwrap();
        Run { pad, dt: STEP, aids: Default::default() }
    };
    // Too slow for downforce or an air brake to tell.
    let speeds = start(6.0).watch(0.35, keys(0.0, 0.0, 1.0), |now| now.telemetry.speed);
    near("braking", (speeds[10] - speeds[20]) / (10.0 * STEP * GRAVITY) / sheet.braking, 0.88..1.15);
    let mut run = start(1.5);
    for _ in 0..180 {
        run.hold(STEP, keys(1.0, 0.1 * (1.5 - run.now().telemetry.speed), 0.0));
    }
    let radius = run.now().telemetry.speed / run.now().angular_velocity.y;
    near("turning radius", radius / sheet.turning_radius.unwrap(), 0.92..1.1);
}

#[test]
fn every_demo_vehicle_drives_as_its_spec_sheet_says() {
    let mut driven = Vec::new();
    for name in out().names::<Vehicle>() {
        let vehicle: Vehicle = out().load(&name).unwrap();
        // A car in another colour drives the same.
        if !driven.contains(&(vehicle.motion.clone(), vehicle.traits)) {
            check_sheet(&name, &vehicle);
            driven.push((vehicle.motion, vehicle.traits));
        }
    }
    assert!(
        driven.iter().filter(|(it, traits)| matches!(it, Motion::Wheeled(_)) && traits.speed_caps.is_some()).count()
            >= 3
    );
    expect("the motorbike's top speed", spec("motorbike").spec_sheet.top_speed / KMH, 99.9..100.1);
}

#[test]
fn with_no_cap_the_sheet_counts_the_turbo_a_propeller_and_the_lock_at_a_crawl() {
    for name in ["motorbike", "bicycle", "gyrocopter"] {
        let mut free = Vehicle::clone(&vehicle(name));
        let Vehicle { motion: Motion::Wheeled(car), traits, wheels, model, .. } = &mut free else { panic!("{name}") };
        traits.speed_caps = None;
        car.steering.by_speed.0.iter_mut().for_each(|point| point[1] = point[1].min(0.7));
        car.spec_sheet = SpecSheet::of(car, wheels, model, traits);
        assert_eq!(Some(car.spec_sheet.top_speed.round()), spec(name).spec_sheet.uncapped_top_speed.map(f32::round));
        check_sheet(name, &free);
    }
}

#[test]
fn the_demo_car_drives_its_rear_wheels_grips_more_there_and_keeps_8_cm_of_bump() {
    let car = spec("car");
    assert!(car.corners.values().all(|corner| (corner.drive > 0.0) == (corner.axle == "rear")));
    expect("torque", car.engine.torque.0.iter().map(|point| point[1]).fold(0.0, f32::max), 950.0..1050.0);
    let [front, rear] = ["front", "rear"].map(|axle| car.spec_sheet.axles[axle]);
    assert!(rear.grip > front.grip);
    expect("bump travel", front.bump_travel.min(rear.bump_travel), 0.0799..);
}

#[test]
fn no_key_held_at_any_speed_spins_the_car() {
    for name in ["car", "hatchback"] {
        for kmh in [0.0, 40.0, 80.0, 140.0, 220.0] {
            for (throttle, brake) in
                [(1.0, 0.0), (0.0, 0.0), (0.0, 1.0)].into_iter().filter(|it| kmh > 0.0 || it.0 > 0.0)
            {
                let mut run = Run::level(name, kmh * KMH);
                let forwards = |now: paddock_sim::proving_ground::Reading| {
                    slip_degrees(now) * f32::from(now.telemetry.speed > 3.0)
                };
                let widest = [1.0, -1.0, 0.0].map(|steer| run.most(1.5, keys(steer, throttle, brake), forwards));
                expect(
                    &format!("{name} {kmh} km/h {throttle} {brake}"),
                    widest.into_iter().fold(0.0, f32::max),
                    ..25.0,
                );
            }
        }
    }
}

#[test]
fn a_held_key_corners_near_the_limit_at_any_speed() {
    let grip = spec("car").spec_sheet.grip;
    for kmh in [45.0, 70.0, 100.0, 140.0, 200.0] {
        let mut run = Run::level("car", kmh * KMH);
        for _ in 0..150 {
            let throttle = 0.3 * (kmh * KMH - run.now().telemetry.speed);
            run.hold(STEP, keys(1.0, throttle, 0.0));
        }
        let cornering = run.now().velocity.length() * run.now().angular_velocity.y / GRAVITY;
        expect(&format!("share of the grip at {kmh} km/h"), cornering / grip, 0.88..1.2);
    }
}

#[test]
fn wheels_roll_round_one_point_and_ride_their_springs() {
    let (car, mut run) = (vehicle("car"), Run::level("car", 2.0));
    run.hold(2.0, keys(1.0, 0.02, 0.0));
    let now = run.now();
    let [inner, outer] =
        ["front_left", "front_right"].map(|name| now.telemetry.wheels[car.wheels.get_index_of(name).unwrap()]);
    expect("inner wheel over its lock", inner.steer / car.wheels["front_left"].lock, 0.999..1.001);
    expect("outer over inner", outer.steer / inner.steer, 0.7..0.85);
    let radius = now.telemetry.speed / now.angular_velocity.y;
    expect("radius over the sheet's", radius / spec("car").spec_sheet.turning_radius.unwrap(), 0.95..1.08);
    let pose = now.groups[car.model.groups.get_index_of(&car.wheels["front_left"].group).unwrap()];
    expect("axle drawn against steered", (pose.rotation * Vec3::X).angle_between(Vec3::X) / inner.steer, 0.99..1.01);

    let mut run = Run::level("car", 30.0);
    let wheels = &run.hold(1.0, keys(0.0, 0.0, 1.0)).now().telemetry.wheels;
    assert!(wheels[0].rise > 0.01 && wheels[3].rise < -0.01, "it does not dive: {wheels:?}");
}

#[test]
fn grip_follows_the_surface() {
    let [dry, slippery] = [1.0, 0.5].map(|grip| {
        let pad = Pad::new(STEP, &ground(Quat::IDENTITY), &surfaces(grip));
        30.0 - Run::start(pad, STEP, "car", Quat::IDENTITY, 30.0).hold(1.5, keys(0.0, 0.0, 1.0)).now().telemetry.speed
    });
    expect("braking on half the grip", slippery / dry, 0.48..0.58);
}

#[test]
fn only_driven_wheels_spin() {
    for (name, spinning) in [("car", [false, true]), ("hatchback", [true, false])] {
        let mut run = Run::level(name, 0.0).without(&["traction"]);
        let wheels = &run.hold(1.0, keys(0.0, 1.0, 0.0)).now().telemetry.wheels;
        assert_eq!([wheels[0].skid > 0.5, wheels[3].skid > 0.5], spinning, "{name}");
    }
}

#[test]
fn an_automatic_goes_up_through_its_gears_comes_back_down_and_reverses_on_the_brake() {
    let mut run = Run::level("car", 0.0);
    let gears = |run: &mut Run, seconds, input| {
        let mut gears = run.watch(seconds, input, |now| f32::from(now.telemetry.gear));
        gears.dedup();
        gears
    };
    assert_eq!(gears(&mut run, 25.0, keys(0.0, 1.0, 0.0)), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert_eq!(gears(&mut run, 9.0, keys(0.0, 0.0, 1.0)), [6.0, 5.0, 4.0, 3.0, 2.0, 1.0, -1.0]);
    expect("reversing", run.now().telemetry.speed, ..-3.0);
    assert_eq!(run.hold(STEP, keys(0.0, 1.0, 0.0)).now().telemetry.brake, 1.0);
    expect("forwards again", run.hold(4.0, keys(0.0, 1.0, 0.0)).now().telemetry.speed, 3.0..);
}

#[test]
fn a_manual_stays_in_its_gear_and_refuses_a_change_that_would_over_rev() {
    let shift =
        |run: &mut Run, shift: i8| run.hold(STEP, DriveInput { shift, ..keys(0.0, 1.0, 0.0) }).now().telemetry.gear;
    let mut run = Run::level("six_wheeler", 0.0);
    let dials = run.hold(8.0, keys(0.0, 1.0, 0.0)).now().telemetry;
    assert!(dials.gear == 1 && dials.rpm > 0.99 * dials.redline_rpm && dials.engine_load == 0.0, "{dials:?}");
    assert_eq!(shift(&mut run, 1), 2);
    assert_eq!(shift(run.hold(4.0, keys(0.0, 1.0, 0.0)), -1), 2);
    expect("the brake only stops it", run.hold(6.0, keys(0.0, 0.0, 1.0)).now().telemetry.speed.abs(), ..0.01);
    assert_eq!([-1; 4].map(|step| shift(&mut run, step)), [1, 0, -1, -1]);
    expect("reversing", run.hold(2.0, keys(0.0, 1.0, 0.0)).now().telemetry.speed, ..-3.0);
}

#[test]
fn a_single_track_leans_into_a_turn_and_stands_up_after_it() {
    let mut run = Run::level("single_track", 60.0 * KMH);
    run.hold(1.5, keys(1.0, 0.2, 0.0));
    assert!(heading_degrees(run.now()) > 20.0 && (run.now().rotation * Vec3::X).y < -0.4);
    expect("tilt after", tilt_degrees(run.hold(2.5, keys(0.0, 0.2, 0.0)).now()), ..3.0);
}
