//! Groups that follow telemetry.

use glam::{Quat, Vec3};
use paddock_sim::{DriveInput, STEP, Transform};

use super::{Ride, throttle, vehicle};

#[test]
fn the_needles_the_gear_and_the_pedals_show_what_the_car_is_doing() {
    for (name, redline) in [("car", 7000.0), ("van", 4600.0)] {
        let mut ride = Ride::new(vehicle(name), Transform::upright(Vec3::ZERO, 0.0), Default::default(), STEP);
        for input in [throttle(false), DriveInput { brake: 0.5, ..DriveInput::default() }] {
            ride.hold(if input.brake > 0.0 { 0.5 } else { 6.0 }, input);
            let (mount, now) = (ride.mount(), ride.mount().telemetry());
            assert!(now.gear > 1 && now.speed > 8.0, "{now:?}");
            for (group, axis, degrees) in [
                ("instruments_speed", Vec3::Z, 240.0 * now.speed * 3.6 / 320.0),
                ("instruments_revs", Vec3::Z, 210.0 * now.rpm / redline),
                ("instruments_gear", Vec3::X, 36.0 * (1.0 - f32::from(now.gear))),
                ("pedal_throttle", Vec3::X, 14.0 * (input.throttle - 1.0)),
                ("pedal_brake", Vec3::X, 14.0 * (input.brake - 1.0)),
            ] {
                let pose = mount.groups()[mount.vehicle().model.groups.get_index_of(group).unwrap()];
                assert!(
                    pose.rotation.angle_between(Quat::from_axis_angle(axis, degrees.to_radians())) < 0.01,
                    "{name}: {group}"
                );
            }
        }
    }
}
