//! What engine, differential, brakes, traction control and anti-lock ask of each wheel.

use paddock_formats::motion::{Assists, Wheeled};

use super::assists;
use super::chassis::Chassis;
use super::corner::RoadWheel;
use super::drivetrain::Drive;
use super::tyre::Demand;
use crate::scalar::Bounded;

/// Seconds in which a limited-slip differential would even out its wheels, were its torque unlimited.
const DIFFERENTIAL_TIME: f32 = 0.04;
/// In m/s. Anti-lock lets the wheels stop below this.
const ANTI_LOCK_SPEED: f32 = 1.5;
/// Unsteered wheels get this share of anti-lock's slip. It leaves them grip to keep the tail in line.
const UNSTEERED_SLIP: f32 = 0.55;

/// What the handbrake does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Lever {
    Down,
    /// It locks all the wheels that it acts on, with the clutch out.
    Locks,
    /// It leaves the driven wheels to the engine.
    SparesDriven,
}

/// What reaches the wheels in one step.
pub(super) struct Effort {
    pub(super) drive: Drive,
    /// The torque that the driver asks of the gearbox, before assists and speed caps.
    pub(super) asked: f32,
    pub(super) throttle: f32,
    pub(super) brake: f32,
    pub(super) lever: Lever,
    pub(super) assists: Assists,
}

/// Sets each wheel's demand and inertia.
pub(super) fn share_out(effort: &Effort, spec: &Wheeled, wheels: &mut [RoadWheel], chassis: &Chassis) {
    let Effort { drive, assists, .. } = effort;
    for index in 0..wheels.len() {
        let opposite_spin = wheels[index].partner.map(|partner| wheels[partner].rotor.spin);
        let wheel = &mut wheels[index];
        let (corner, radius) = (&wheel.spec, wheel.fitting.radius);
        let inertia = corner.tyre.inertia + corner.drive * drive.inertia;
        let road_speed = wheel.road_speed(chassis).unwrap_or(chassis.body.speed());

        let even_share = effort.throttle * drive.torque * corner.drive;
        let lag = opposite_spin.map_or(0.0, |spin| (spin - wheel.rotor.spin) * drive.direction / 2.0);
        let most_moved = spec.gearbox.differential_lock * even_share;
        let push = even_share + (inertia * lag / DIFFERENTIAL_TIME.max(chassis.dt)).bounded(-most_moved, most_moved);
        let pulled = effort.lever == Lever::Locks || (effort.lever == Lever::SparesDriven && corner.drive == 0.0);
        let lever = if pulled { corner.handbrake } else { 0.0 };
        let hold = effort.brake * corner.brake + lever + drive.braking * corner.drive + wheel.rolling_resistance();

        let demand = if push > hold {
            let gripping = assists.traction.filter(|_| effort.lever == Lever::Down).map_or(f32::MAX, |traction| {
                ((road_speed * drive.direction).max(0.0) + assists::allowed_wheelspin(&traction, road_speed)) / radius
            });
            let ends = [-hold * drive.direction, (push - hold) * drive.direction];
            let spin = gripping.min(drive.top_spin) * drive.direction;
            Demand { spin, least: ends[0].min(ends[1]), most: ends[0].max(ends[1]) }
        } else {
            let push = push * drive.direction;
            match assists.anti_lock.filter(|_| lever == 0.0 && road_speed.abs() > ANTI_LOCK_SPEED) {
                Some(anti_lock) => {
                    let slip = anti_lock.slip * if wheel.fitting.lock == 0.0 { UNSTEERED_SLIP } else { 1.0 };
                    let braked = push - hold * road_speed.signum();
                    Demand { spin: road_speed * (1.0 - slip) / radius, least: push.min(braked), most: push.max(braked) }
                }
                None => Demand { spin: 0.0, least: push - hold, most: push + hold },
            }
        };
        let asked = effort.asked * corner.drive;
        wheel.is_coasting = asked > 0.0 && asked <= hold && road_speed.abs() > ANTI_LOCK_SPEED;
        (wheel.rotor.inertia, wheel.rotor.demand) = (inertia, demand);
    }
}

/// What stopped the driven wheels from taking all the throttle.
pub(super) enum Limit {
    Redline,
    /// With the throttle that the best-placed wheel could use.
    Traction(f32),
}

/// After the step: whether every driven wheel was held back.
pub(super) fn limit_met(effort: &Effort, wheels: &[RoadWheel]) -> Option<Limit> {
    let drive = &effort.drive;
    let (mut usable, mut at_redline) = (0.0_f32, true);
    for wheel in wheels.iter().filter(|wheel| wheel.spec.drive > 0.0) {
        let Demand { spin, least, most } = wheel.rotor.demand;
        let (full, cut) = if drive.direction > 0.0 { (most, least) } else { (least, most) };
        if wheel.is_coasting || full * drive.direction <= 0.0 || wheel.outcome.torque == full {
            return None;
        }
        usable = usable.max((wheel.outcome.torque - cut).abs() / (drive.torque * wheel.spec.drive).max(f32::EPSILON));
        at_redline &= spin.abs() == drive.top_spin;
    }
    Some(if at_redline { Limit::Redline } else { Limit::Traction(usable) })
}
