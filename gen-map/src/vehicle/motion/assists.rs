//! The recipe's `assists`.

use paddock_formats::motion::{AntiLock, Assists, Stability, SteeringRate, Traction, TurnIn};
use paddock_formats::tunable;
use paddock_pipeline::Spanned;
use paddock_pipeline::units::{Angle, Speed, Time, TurnAcceleration};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::checks::Checks;

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct AssistsSpec {
    /// Turns a key's step into a ramp.
    steering_rate: Option<SteeringRateSpec>,
    /// Adds yaw in the direction of the lock.
    turn_in: Option<TurnInSpec>,
    /// Takes throttle away when the driven wheels spin.
    traction: Option<TractionSpec>,
    /// Catches a slide, and levels the body in the air.
    stability: Option<StabilitySpec>,
    /// Eases a brake that is locking its wheel.
    anti_lock: Option<AntiLockSpec>,
}

#[derive(Deserialize, JsonSchema)]
struct SteeringRateSpec {
    /// Full locks a second, at a standstill.
    at_rest: Spanned<f32>,
    /// Full locks a second, at `speed`.
    at_speed: Spanned<f32>,
    /// Where `at_speed` applies.
    speed: Spanned<Speed>,
    /// How many times faster it turns towards the centre.
    unwind: Spanned<f32>,
}

#[derive(Deserialize, JsonSchema)]
struct TurnInSpec {
    /// The yaw that it adds at full lock.
    strength: Spanned<TurnAcceleration>,
    /// It fades in from this speed to twice that.
    from: Spanned<Speed>,
}

#[derive(Deserialize, JsonSchema)]
struct TractionSpec {
    /// The slip ratio past which it acts.
    slip: Spanned<f32>,
    /// How long it takes to give the throttle back.
    release: Spanned<Time>,
}

#[derive(Deserialize, JsonSchema)]
struct StabilitySpec {
    /// The slip angle up to which it does nothing.
    free_slip: Spanned<Angle>,
    /// The slip angle from which it does all that it can.
    full_slip: Spanned<Angle>,
    /// How hard it turns the nose towards the direction of travel.
    strength: Spanned<TurnAcceleration>,
    /// How fast it damps the slide, per second.
    damping: Spanned<f32>,
    /// The share of the throttle that it takes away.
    lift: Spanned<f32>,
    /// How fast it levels the body in the air, per second.
    levelling: Spanned<f32>,
}

#[derive(Deserialize, JsonSchema)]
struct AntiLockSpec {
    /// The slip ratio past which it acts.
    slip: Spanned<f32>,
}

impl AssistsSpec {
    pub(super) fn bake(&self, checks: &mut Checks) -> Assists {
        Assists {
            steering_rate: self.steering_rate.as_ref().map(|spec| SteeringRate {
                at_rest: checks.tunable(&spec.at_rest, tunable::RATE_AT_REST),
                at_speed: checks.tunable(&spec.at_speed, tunable::RATE_AT_SPEED),
                speed: checks.tunable(&spec.speed, tunable::RATE_SPEED),
                unwind: checks.tunable(&spec.unwind, tunable::UNWIND),
            }),
            turn_in: self.turn_in.as_ref().map(|spec| TurnIn {
                strength: checks.tunable(&spec.strength, tunable::TURN_IN_STRENGTH),
                from: checks.tunable(&spec.from, tunable::TURN_IN_FROM),
            }),
            traction: self.traction.as_ref().map(|spec| Traction {
                slip: checks.tunable(&spec.slip, tunable::TRACTION_SLIP),
                release: checks.tunable(&spec.release, tunable::TRACTION_RELEASE),
            }),
            stability: self.stability.as_ref().map(|spec| {
                let free_slip = checks.tunable(&spec.free_slip, tunable::FREE_SLIP);
                Stability {
                    free_slip,
                    full_slip: checks.tunable(&spec.full_slip, tunable::full_slip(free_slip)),
                    strength: checks.tunable(&spec.strength, tunable::STABILITY_STRENGTH),
                    damping: checks.tunable(&spec.damping, tunable::STABILITY_DAMPING),
                    lift: checks.tunable(&spec.lift, tunable::LIFT),
                    levelling: checks.tunable(&spec.levelling, tunable::LEVELLING),
                }
            }),
            anti_lock: self
                .anti_lock
                .as_ref()
                .map(|spec| AntiLock { slip: checks.tunable(&spec.slip, tunable::ANTI_LOCK_SLIP) }),
        }
    }
}
