//! Each assist, on against off.

use glam::{Quat, Vec3};
use paddock_sim::{DriveInput, STEP};

use super::built::vehicle;
use super::run::{KMH, Run, expect, handbrake, heading_degrees, keys, slip_degrees};

fn on_and_off(aid: &str, speed: f32) -> [Run; 2] {
    [Run::level("car", speed), Run::level("car", speed).without(&[aid])]
}

#[test]
fn steering_is_a_ramp_that_slows_with_speed_and_unwinds_faster() {
    let steer_after_a_tap = |run: &mut Run| run.hold(0.1, keys(1.0, 0.0, 0.0)).now().telemetry.steer;
    let [mut on, mut off] = on_and_off("steering_rate", 0.0);
    expect("at rest", steer_after_a_tap(&mut on), 0.49..0.51);
    expect("switched off", steer_after_a_tap(&mut off), 1.0..=1.0);
    let mut fast = Run::level("car", 145.0 * KMH);
    expect("at speed", steer_after_a_tap(&mut fast), 0.2..0.25);
    expect("unwound", fast.hold(4.0 * STEP, keys(0.0, 0.0, 0.0)).now().telemetry.steer, 0.0..=0.0);
}

#[test]
fn turn_in_sharpens_a_tap_except_at_a_walk_at_top_speed_and_in_the_air() {
    let gain = |kmh: f32| {
        let turn = |mut run: Run| heading_degrees(run.hold(0.4, keys(1.0, 0.05, 0.0)).now());
        let [on, off] = on_and_off("turn_in", kmh * KMH).map(turn);
        on / off
    };
    expect("gain at a walk", gain(4.0), 0.999..1.001);
    expect("gain at 140 km/h", gain(140.0), 1.08..);
    expect("gain at top speed", gain(290.0), 0.99..1.02);

    let mut run = Run::level("car", 0.0);
    run.pad.add(&vehicle("car"), Vec3::splat(50.0), Quat::IDENTITY, 30.0).unwrap();
    (0..60).for_each(|_| run.pad.step(&[keys(1.0, 0.0, 0.0); 2]));
    expect("turn in the air", heading_degrees(run.pad.read(1)).abs(), ..0.01);
}

#[test]
fn traction_control_chirps_and_hooks_up_where_the_tyres_would_spin() {
    let [on, off] = on_and_off("traction", 0.0).map(|mut run| {
        let skids = run.watch(3.0, keys(0.0, 1.0, 0.0), |now| now.telemetry.skid);
        (skids.iter().filter(|skid| **skid > 0.5).count() as f32 * STEP, run.now().telemetry.speed)
    });
    expect("seconds of smoke, on", on.0, 0.1..1.0);
    expect("seconds of smoke, off", off.0, 2.0..);
    expect("speed on over off", on.1 / off.1, 1.08..);
}

#[test]
fn traction_control_bites_at_once_gives_back_slowly_and_steps_aside_for_the_handbrake() {
    let mut run = Run::level("car", 0.0);
    expect("bite", run.hold(0.1, keys(0.0, 1.0, 0.0)).now().telemetry.traction_effort, 0.25..);
    // The change into second needs far more throttle than first did.
    while run.now().telemetry.gear < 3 {
        run.hold(STEP, keys(0.0, 1.0, 0.0));
    }
    let efforts = run.watch(3.0, keys(0.0, 1.0, 0.0), |now| now.telemetry.traction_effort);
    assert!(efforts.windows(2).all(|pair| pair[0] - pair[1] < 2.0 * STEP), "{efforts:?}");

    let mut run = Run::level("car", 0.0);
    run.hold(1.0, DriveInput { throttle: 1.0, ..handbrake(0.0) });
    expect("effort under the handbrake", run.now().telemetry.traction_effort, 0.0..=0.0);
    expect("skid under the handbrake", run.now().telemetry.skid, 0.9..);
}

#[test]
fn stability_catches_a_slide_that_would_be_a_spin() {
    let [on, off] = on_and_off("stability", 100.0 * KMH).map(|mut run| {
        run.hold(0.6, handbrake(1.0));
        (run.most(2.5, keys(0.0, 1.0, 0.0), slip_degrees), slip_degrees(run.now()))
    });
    expect("widest slide, on", on.0, 10.0..45.0);
    expect("slide at the end, on", on.1, ..3.0);
    expect("widest slide, off", off.0, 90.0..);
}

#[test]
fn stability_leaves_six_degrees_free_and_lifts_at_most_45_percent() {
    let mut run = Run::level("car", 100.0 * KMH).without(&["traction"]);
    let (mut hardest, mut least_throttle) = (0.0_f32, 1.0_f32);
    for step in 0..240 {
        let input = if (60..100).contains(&step) { handbrake(1.0) } else { keys(0.6, 0.3, 0.0) };
        let dials = run.hold(STEP, input).now().telemetry;
        assert!(dials.stability_effort == 0.0 || dials.slip_angle.abs().to_degrees() > 6.0);
        hardest = hardest.max(dials.stability_effort);
        if !input.handbrake && dials.engine_load > 0.0 {
            least_throttle = least_throttle.min(dials.engine_load / input.throttle);
        }
    }
    expect("greatest effort", hardest, 1.0..=1.0);
    expect("least share of the throttle", least_throttle, 0.549..0.551);
}

#[test]
fn a_handbrake_turn_smokes_and_rotates_until_the_key_is_let_go() {
    let mut run = Run::level("car", 70.0 * KMH);
    run.hold(1.0, handbrake(1.0));
    let dials = run.now().telemetry;
    assert!(dials.wheels[2..].iter().all(|wheel| wheel.spin == 0.0 && wheel.skid > 0.9), "{dials:?}");
    expect("slide", slip_degrees(run.now()), 25.0..70.0);
    expect("rate of turn", run.now().angular_velocity.y, 1.0..);
    run.hold(1.2, keys(0.0, 0.0, 0.0));
    expect("rate of turn after", run.now().angular_velocity.y.abs(), ..0.1);
    expect("slide after", slip_degrees(run.now()), ..3.0);
}

#[test]
fn the_handbrake_starts_a_slide_at_any_speed_with_or_without_throttle() {
    for kmh in [35.0, 60.0, 80.0, 110.0, 150.0, 200.0] {
        for throttle in [0.0, 0.5, 1.0] {
            let mut run = Run::level("car", kmh * KMH);
            let widest = run.most(1.0, DriveInput { throttle, ..handbrake(1.0) }, slip_degrees);
            expect(&format!("slide from {kmh} km/h at throttle {throttle}"), widest, 15.0..80.0);
            expect("skid", run.now().telemetry.skid, 0.9..);
        }
    }
}

#[test]
fn anti_lock_keeps_the_wheels_turning_and_the_steering_alive() {
    let [on, off] = on_and_off("anti_lock", 120.0 * KMH).map(|mut run| {
        run.hold(0.4, keys(0.0, 0.0, 1.0)).hold(1.2, keys(1.0, 0.0, 1.0));
        (run.now().telemetry.wheels[0].spin, run.now().position.x)
    });
    expect("front wheel's spin, on", on.0, 20.0..);
    expect("front wheel's spin, off", off.0, 0.0..=0.0);
    expect("metres to the left, on", on.1, 2.0..);
    expect("metres to the left, off", off.1, ..1.0);
}
