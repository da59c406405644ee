//! What turns a keyboard's steps into something that a tyre can answer.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI};

use glam::Vec3;
use paddock_formats::motion::{Assists, Stability, SteeringRate, Traction, TurnIn};
use serde::{Deserialize, Serialize};

use super::chassis::BodyFrame;
use crate::scalar::{Bounded, lerp, ramp};

/// In m/s. Stability fades in between these, since a slip angle means nothing at a crawl.
const STABILITY_SPEEDS: [f32; 2] = [2.0, 7.0];
/// In m/s. Traction control allows the wheelspin of this speed at any lower one, so a launch chirps.
const CHIRP_SPEED: f32 = 11.0;
/// The least throttle that traction control leaves between steps, so that a wheel which finds grip can use it.
const LEAST_ALLOWANCE: f32 = 0.1;

/// The roll or pitch, in rad/s, and the lift, in m/s, that a blow from the side may leave a stabilised body with.
const KNOCK_TILT: f32 = 0.8;
const KNOCK_LIFT: f32 = 0.3;
/// In radians a second for each radian of roll. It holds a van that tips at 1 g in a turn of 1.3 g.
const HOLD_DOWN_RATE: f32 = 9.0;

/// The driver's switches. The assists start on, and a switch does nothing in a vehicle that lacks its assist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Aids {
    pub steering_rate: bool,
    pub turn_in: bool,
    pub traction: bool,
    pub stability: bool,
    pub anti_lock: bool,
    /// Whether the gearbox changes itself. `None` leaves that to the vehicle.
    pub automatic: Option<bool>,
}

impl Default for Aids {
    fn default() -> Self {
        Self { steering_rate: true, turn_in: true, traction: true, stability: true, anti_lock: true, automatic: None }
    }
}

impl Aids {
    pub const NAMES: [&str; 6] = ["steering_rate", "turn_in", "traction", "stability", "anti_lock", "automatic"];

    /// Throws the switch with one of the [`Self::NAMES`]. Returns whether there is such a switch.
    pub fn set(&mut self, name: &str, on: bool) -> bool {
        match name {
            "steering_rate" => self.steering_rate = on,
            "turn_in" => self.turn_in = on,
            "traction" => self.traction = on,
            "stability" => self.stability = on,
            "anti_lock" => self.anti_lock = on,
            "automatic" => self.automatic = Some(on),
            _ => return false,
        }
        true
    }

    pub(super) fn filter(self, mut fitted: Assists) -> Assists {
        fitted.steering_rate = fitted.steering_rate.filter(|_| self.steering_rate);
        fitted.turn_in = fitted.turn_in.filter(|_| self.turn_in);
        fitted.traction = fitted.traction.filter(|_| self.traction);
        fitted.stability = fitted.stability.filter(|_| self.stability);
        fitted.anti_lock = fitted.anti_lock.filter(|_| self.anti_lock);
        fitted
    }
}

/// The steering one step nearer to `wanted`.
pub(super) fn limit_steering(limit: &SteeringRate, steer: f32, wanted: f32, speed: f32, dt: f32) -> f32 {
    let reach = lerp(limit.at_rest, limit.at_speed, ramp(speed.abs(), 0.0, limit.speed)) * dt;
    let unwinding = if steer * (wanted - steer) < 0.0 { steer.abs().min(reach * limit.unwind) } else { 0.0 };
    let most = unwinding + (reach - unwinding / limit.unwind);
    steer + (wanted - steer).bounded(-most, most)
}

/// Yaw acceleration to the left.
pub(super) fn turn_in(assist: &TurnIn, steer: f32, speed: f32, top_speed: f32) -> f32 {
    let fade = ramp(speed, assist.from, 2.0 * assist.from) * (1.0 - ramp(speed, top_speed / 3.0, top_speed));
    assist.strength * steer * fade
}

/// How much faster than the road a driven tread may run.
pub(super) fn allowed_wheelspin(assist: &Traction, road_speed: f32) -> f32 {
    assist.slip * road_speed.abs().max(CHIRP_SPEED)
}

/// The throttle to allow next. It bites at once, down to the `usable` throttle that the tyres took at their limit,
/// and comes back over the release time.
pub(super) fn allowance(assist: &Traction, allowed: f32, usable: Option<f32>, dt: f32) -> f32 {
    (usable.unwrap_or(allowed).min(allowed) + dt / assist.release).clamp(LEAST_ALLOWANCE, 1.0)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Correction {
    pub(super) effort: f32,
    /// Acceleration to the left.
    pub(super) yaw: f32,
    /// The share of the throttle to take away.
    pub(super) lift: f32,
}

/// `acceleration` is the body's, from which comes how fast its path is bending.
pub(super) fn stabilise(
    assist: &Stability,
    body: &BodyFrame,
    slip: f32,
    acceleration: Vec3,
    handbrake: bool,
) -> Correction {
    let speed = body.velocity.length();
    // Past a right angle the car has spun, and the short way to travel straight is backwards.
    let effort = ramp(slip.abs(), assist.free_slip, assist.full_slip)
        * (1.0 - ramp(slip.abs(), FRAC_PI_2, 0.75 * PI))
        * ramp(speed, STABILITY_SPEEDS[0], STABILITY_SPEEDS[1]);
    if effort == 0.0 {
        return Correction::default();
    }
    let path_rate = body.velocity.cross(acceleration).dot(body.up) / (speed * speed);
    let damping = assist.damping * (path_rate - body.turning.dot(body.up));
    let (pull, lift) = if handbrake { (0.0, 0.0) } else { (assist.strength * slip.signum(), assist.lift) };
    Correction { effort, yaw: effort * (pull + damping), lift: effort * lift }
}

/// The angular acceleration that brings a flying body level, critically damped.
pub(super) fn level(assist: &Stability, body: &BodyFrame) -> Vec3 {
    let rate = assist.levelling;
    body.up.cross(Vec3::Y) * rate * rate - body.turning.reject_from_normalized(body.up) * 2.0 * rate
}

/// The angular acceleration that sets a body which a turn has lifted onto one side back down on the ground, whose
/// normal is `ground`. It is critically damped, and gives up once the body is half-way over.
pub(super) fn hold_down(body: &BodyFrame, ground: Vec3) -> Vec3 {
    let roll = body.up.cross(ground).dot(body.forward);
    let pull = roll * HOLD_DOWN_RATE - 2.0 * body.turning.dot(body.forward);
    body.forward * pull * HOLD_DOWN_RATE * f32::from(body.up.dot(ground) > FRAC_1_SQRT_2)
}

/// After a blow from the side: the angular and linear accelerations that take most of the tilt and lift out of it.
/// A rigid body would vault the rail that a real one crumples against. `climb` is its upward speed before the blow.
pub(super) fn keep_down(body: &BodyFrame, climb: f32, dt: f32) -> (Vec3, Vec3) {
    let tilt = body.turning.reject_from_normalized(body.up);
    let lift = (body.velocity.y - climb.max(0.0) - KNOCK_LIFT).max(0.0);
    ((tilt.clamp_length_max(KNOCK_TILT) - tilt) / dt, Vec3::NEG_Y * lift / dt)
}
