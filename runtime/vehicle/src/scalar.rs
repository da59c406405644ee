//! Ramps, lags and limits on single numbers.

use glam::Vec3;

/// From 0 at `from` to 1 at `to`, and level beyond.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// One step of a first-order lag.
pub fn follow(value: f32, target: f32, lag: f32, dt: f32) -> f32 {
    lerp(value, target, dt / (lag + dt))
}

/// `vector` as seen from above.
pub fn level(vector: Vec3) -> Vec3 {
    vector.with_y(0.0)
}

/// `value` moved towards `target` by at most `limit`.
pub fn approach(value: f32, target: f32, limit: f32) -> f32 {
    value + (target - value).bounded(-limit, limit)
}

/// Runs from 0 to 1 as `share` does, starting and ending at rest.
pub fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// `value` held between `low` and `high`. NaN counts as no input.
pub fn within(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(low, high) }
}

pub trait Bounded {
    /// As `clamp`, which panics if a limit is NaN. Limits that follow from a vehicle's own numbers could be.
    fn bounded(self, low: Self, high: Self) -> Self;
}

impl Bounded for f32 {
    fn bounded(self, low: f32, high: f32) -> f32 {
        let raised = if self < low { low } else { self };
        if raised > high { high } else { raised }
    }
}
