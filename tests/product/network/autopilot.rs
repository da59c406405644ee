//! Drives round a course from what a client can see. The network benchmark uses it too.

use paddock_sim::{DriveInput, RiderId, World, heading_of, wrap_angle};

/// In m/s², sideways and braking.
const GRIP: f32 = 7.0;

/// Steers `driver`'s mount along the line that is `offset` metres left of the middle of the road.
pub(crate) fn drive(world: &mut World, driver: RiderId, offset: f32) {
    let mount = world.rider(driver).and_then(|rider| world.mount(rider.seat()?.mount));
    let Some((mount, course)) = mount.zip(world.race().map(|race| race.course())) else { return };
    let (at, speed) = (mount.transform(), mount.telemetry().speed);
    let here = course.find(at.translation).distance;
    let goal = course.at(here + 6.0 + 0.45 * speed).point(offset);
    let turn = wrap_angle(heading_of(goal - at.translation) - at.heading());
    let allowed = |ahead: f32| (GRIP / course.at(here + ahead).curvature.abs().max(1e-4) + GRIP * ahead).sqrt();
    let lacking = (0..40_u8).map(|step| allowed(f32::from(step) * 5.0)).fold(f32::MAX, f32::min) - speed;
    let input =
        DriveInput { steer: 3.0 * turn, throttle: lacking / 2.0, brake: -lacking / 3.0, ..DriveInput::default() };
    // A passenger is refused.
    let _ = world.drive(driver, input);
}
