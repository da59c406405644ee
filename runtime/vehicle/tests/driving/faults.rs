//! Faults that other vehicle simulations have had.

use glam::{Quat, Vec3};
use paddock_formats::collision::{Collision, CollisionMesh, Shape};
use paddock_sim::proving_ground::{Pad, RoadTest};
use paddock_sim::{DriveInput, STEP};
use paddock_vehicle::road_test::Host;

use super::built::{spec, vehicle};
use super::run::{KMH, Run, expect, ground, ground_with, handbrake, heading_degrees, keys, tilt_degrees};

/// Throttle against the brake: too little to move the car, but it keeps the body from being put to sleep.
fn awake() -> DriveInput {
    keys(0.0, 0.01, 1.0)
}

#[test]
fn parked_on_twenty_degrees_at_any_heading_it_moves_under_a_millimetre_in_a_minute() {
    let tilt = Quat::from_rotation_x(20_f32.to_radians());
    let slope = ground(tilt);
    for heading in (0..360_u16).step_by(30) {
        for inputs in [&[][..], &[handbrake(0.0)], &[awake()]] {
            let mut run = Run::on(&slope, "car", tilt * Quat::from_rotation_y(f32::from(heading).to_radians()), 0.0);
            let mut after = |seconds: f32| {
                (0..(seconds / STEP) as usize).for_each(|_| run.pad.step(inputs));
                run.now().position
            };
            let settled = after(4.0);
            assert!(settled.length() < 0.1, "at {heading} degrees it slid to {settled}");
            expect(&format!("creep at {heading} degrees, mm"), after(60.0).distance(settled) * 1000.0, ..1.0);
        }
    }
}

#[test]
fn it_does_not_shake_at_rest() {
    for name in ["car", "six_wheeler", "single_track"] {
        let mut run = Run::level(name, 0.0);
        run.hold(3.0, awake());
        let motion = run.most(5.0, awake(), |now| now.velocity.length() + now.angular_velocity.length());
        expect(name, motion, ..1e-4);
        expect("height at rest", run.now().position.y.abs(), ..0.004);
    }
}

#[test]
fn the_road_test_agrees_within_two_percent_at_60_and_120_hz() {
    for name in ["car", "supra"] {
        let [slow, fast] = [60.0, 120.0].map(|rate| {
            let test = RoadTest::run::<Pad>(&vehicle(name), 1.0 / rate).unwrap();
            [test.zero_to_100_kmh_s.unwrap(), test.braking_from_70_mph_m.unwrap(), test.skidpad_g, test.top_speed_kmh]
        });
        for (slow, fast) in slow.into_iter().zip(fast) {
            expect(&format!("{name}: {slow} over {fast}"), slow / fast, 0.98..1.02);
        }
    }
}

#[test]
fn a_trace_of_throttle_is_not_taken_for_a_lack_of_traction() {
    let [after_none, after_a_trace] = [0.0, 0.001].map(|trace| {
        let mut pad = Pad::start(&vehicle("car"), Vec3::ZERO, 30.0, STEP).unwrap();
        for throttle in [trace, 1.0] {
            (0..30).for_each(|_| pad.advance(DriveInput { throttle, ..DriveInput::default() }));
        }
        pad.body().speed()
    });
    expect("the speed lost", after_none - after_a_trace, -0.05..0.05);
}

#[test]
fn a_sequence_of_keys_ends_within_two_percent_at_60_and_120_hz() {
    let [slow, fast] = [60.0, 120.0].map(|rate: f32| {
        let mut run = Run::start(Pad::level_ground(1.0 / rate), 1.0 / rate, "car", Quat::IDENTITY, 0.0);
        run.hold(3.0, keys(0.0, 1.0, 0.0)).hold(1.5, keys(1.0, 1.0, 0.0)).hold(1.0, keys(-1.0, 0.0, 1.0));
        run.hold(0.5, handbrake(1.0)).hold(2.0, keys(0.0, 1.0, 0.0));
        (run.now().position, run.now().telemetry.speed)
    });
    expect("apart, over the distance from the start", slow.0.distance(fast.0) / fast.0.length(), ..0.02);
    expect("speed over speed", slow.1 / fast.1, 0.98..1.02);
}

#[test]
fn it_does_not_fall_through_the_road_at_top_speed_or_from_a_height() {
    let (road, top_speed) = (ground(Quat::IDENTITY), spec("car").spec_sheet.top_speed);
    let mut run = Run::on(&road, "car", Quat::IDENTITY, top_speed);
    expect("height at top speed", run.most(10.0, keys(0.0, 1.0, 0.0), |now| now.position.y.abs()), ..0.05);

    let mut run = Run::on(&road, "car", Quat::IDENTITY, 0.0);
    run.pad.add(&vehicle("car"), Vec3::new(10.0, 60.0, 0.0), Quat::IDENTITY, top_speed).unwrap();
    let heights = (0..600).map(|_| run.hold(STEP, keys(0.0, 0.0, 0.0)).pad.read(1).position.y);
    expect("lowest after a fall of 60 m", heights.fold(f32::MAX, f32::min), -0.5..0.0);
}

/// A rail as thin as one can be: a strip of triangles across the way, 30 m ahead.
fn railed() -> Collision {
    let corners = |x: f32| [0.0, 0.8].map(|y| Vec3::new(x, y, 30.0));
    let rail = CollisionMesh {
        positions: (-500..=500_i16).flat_map(|post| corners(f32::from(post) * 2.0)).collect(),
        triangles: (0..1000).flat_map(|it| [[0, 1, 2], [1, 3, 2]].map(|face| face.map(|at| 2 * it + at))).collect(),
        surfaces: vec![0; 2000],
    };
    let mut collision = ground(Quat::IDENTITY);
    collision.meshes.push(rail);
    collision
}

#[test]
fn it_does_not_pass_through_a_rail_at_top_speed() {
    let collision = railed();
    for degrees in [0.0, 10.0, 20.0, 30.0, 45.0, 55.0, 70.0, 82.0_f32] {
        let heading = Quat::from_rotation_y(degrees.to_radians());
        let mut run = Run::on(&collision, "car", heading, spec("car").spec_sheet.top_speed);
        expect(
            &format!("furthest at {degrees} degrees"),
            run.most(5.0, keys(0.0, 1.0, 0.0), |now| now.position.z),
            25.0..30.0,
        );
    }
}

#[test]
fn a_glancing_blow_on_a_rail_slides_along_it_smoothly_and_upright() {
    for kmh in [70.0, 160.0, 280.0] {
        let mut run = Run::on(&railed(), "car", Quat::from_rotation_y(70_f32.to_radians()), kmh * KMH);
        let (mut held_back, mut scraped, mut tilt) = (0, false, 0.0_f32);
        for _ in 0..360 {
            let before = run.now().position;
            let now = run.hold(STEP, keys(-0.1, 0.2, 0.0)).now();
            held_back += i32::from(now.position.distance(before) < 0.8 * now.velocity.length() * STEP);
            (scraped, tilt) = (scraped || now.telemetry.scrape.is_some(), tilt.max(tilt_degrees(now)));
        }
        assert!(scraped && held_back <= 3, "{held_back} steps were cut short");
        expect("tilt", tilt, ..15.0);
        expect("share of the speed kept", run.now().telemetry.speed / (kmh * KMH), 0.55..);
    }
}

#[test]
fn it_does_not_roll_over_when_weaving_at_any_rhythm() {
    for name in ["car", "hatchback", "six_wheeler"] {
        for (kmh, beat) in [(60.0, 0.4), (60.0, 0.9), (110.0, 0.3), (110.0, 0.7), (180.0, 0.5), (180.0, 1.2)] {
            let mut run = Run::level(name, kmh * KMH).without(&["steering_rate", "stability", "traction"]);
            let weave =
                [1.0, -1.0].repeat(5).into_iter().map(|steer| run.most(beat, keys(steer, 0.3, 0.0), tilt_degrees));
            expect(&format!("{name} at {kmh} km/h"), weave.fold(0.0, f32::max), 0.5..9.0);
        }
    }
}

#[test]
fn a_kerb_at_walking_pace_is_climbed_and_does_not_launch_it() {
    const HEIGHT: f32 = 0.12;
    let kerb = Shape::Box {
        centre: Vec3::new(0.0, 0.0, 104.0),
        size: Vec3::new(400.0, 2.0 * HEIGHT, 200.0),
        rotation: Quat::IDENTITY,
    };
    for degrees in [0.0, 40.0, 75.0_f32] {
        let mut run = Run::on(&ground_with(kerb.clone()), "car", Quat::from_rotation_y(degrees.to_radians()), 1.4);
        let (mut highest, mut fastest) = (0.0_f32, 0.0_f32);
        for _ in 0..1500 {
            let throttle = (0.3 * (1.6 - run.now().telemetry.speed)).max(0.0);
            run.hold(STEP, keys(0.0, throttle, 0.0));
            (highest, fastest) = (highest.max(run.now().position.y), fastest.max(run.now().velocity.y));
            assert!(!run.now().telemetry.airborne);
        }
        expect("height at the end", run.now().position.y, HEIGHT - 0.01..HEIGHT + 0.01);
        expect("highest", highest, ..HEIGHT + 0.03);
        expect("fastest upwards", fastest, ..0.7);
    }
}

/// 9 m long and 1.4 m high, from `start` metres ahead.
fn ramp(start: f32) -> Shape {
    let side = |x: f32| [Vec3::new(x, 0.0, start), Vec3::new(x, 0.0, start + 9.0), Vec3::new(x, 1.4, start + 9.0)];
    Shape::Hull { points: [side(-3.0), side(3.0)].concat() }
}

#[test]
fn wheels_do_not_sink_into_a_ramp() {
    let car = vehicle("car");
    let normal = Vec3::new(0.0, 9.0, -1.4).normalize();
    let mut run = Run::on(&ground_with(ramp(4.0)), "car", Quat::IDENTITY, 4.0);
    let deepest = run.most(2.0, keys(0.0, 0.06, 0.0), |now| {
        let depths = car.wheels.values().map(|wheel| {
            let pose = now.groups[car.model.groups.get_index_of(&wheel.group).unwrap()];
            let hub = now.position + now.rotation * (wheel.hub + pose.offset);
            wheel.radius - (hub - Vec3::Z * 4.0).dot(normal).min(hub.y)
        });
        depths.fold(f32::MIN, f32::max)
    });
    assert!(run.now().position.y > 0.3);
    expect("deepest, m", deepest, ..0.003);
}

#[test]
fn it_jumps_the_ramp_and_lands_on_its_wheels() {
    for kmh in [50.0, 90.0, 140.0] {
        let mut run = Run::on(&ground_with(ramp(10.0)), "car", Quat::IDENTITY, kmh * KMH);
        let flight = run.watch(5.0, keys(0.0, 0.08, 0.0), |now| f32::from(now.telemetry.airborne));
        expect(&format!("seconds in the air from {kmh} km/h"), flight.iter().sum::<f32>() * STEP, 0.4..2.2);
        assert!(run.now().telemetry.wheels.iter().all(|wheel| wheel.contact.is_some()));
        expect("tilt", tilt_degrees(run.now()), ..2.0);
        expect("heading", heading_degrees(run.now()).abs(), ..5.0);
        expect("share of the speed kept", run.now().telemetry.speed / (kmh * KMH), 0.7..);
    }
}
