//! The recipe's `assists`.

use paddock_formats::motion::{AntiLock, Assists, Stability, SteeringRate, Traction, TurnIn};
use paddock_pipeline::Spanned;
use paddock_pipeline::units::{Angle, Speed, Time, TurnAcceleration};
use schemars::JsonSchema;
use serde::Deserialize;

use super::limits::Limits;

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
    pub(super) fn bake(&self, limits: &mut Limits) -> Assists {
        Assists {
            steering_rate: self.steering_rate.as_ref().map(|spec| SteeringRate {
                at_rest: limits.within(&spec.at_rest, 0.1..=100.0),
                at_speed: limits.within(&spec.at_speed, 0.1..=100.0),
                speed: limits.within(&spec.speed, 1.0..=200.0),
                unwind: limits.within(&spec.unwind, 0.1..=100.0),
            }),
            turn_in: self.turn_in.as_ref().map(|spec| TurnIn {
                strength: limits.within(&spec.strength, 0.0..=1000.0),
                from: limits.within(&spec.from, 0.1..=100.0),
            }),
            traction: self.traction.as_ref().map(|spec| Traction {
                slip: limits.within(&spec.slip, 0.01..=2.0),
                release: limits.within(&spec.release, 0.01..=10.0),
            }),
            stability: self.stability.as_ref().map(|spec| {
                let free_slip = limits.within(&spec.free_slip, 0.0..=80.0);
                Stability {
                    free_slip,
                    full_slip: limits.within(&spec.full_slip, free_slip.to_degrees().round() + 1.0..=90.0),
                    strength: limits.within(&spec.strength, 0.0..=2000.0),
                    damping: limits.within(&spec.damping, 0.0..=20.0),
                    lift: limits.within(&spec.lift, 0.0..=1.0),
                    levelling: limits.within(&spec.levelling, 0.0..=10.0),
                }
            }),
            anti_lock: self.anti_lock.as_ref().map(|spec| AntiLock { slip: limits.within(&spec.slip, 0.01..=0.9) }),
        }
    }
}
