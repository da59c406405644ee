//! What a player, an AI or a remote player asks of a rider.

use glam::Vec3;

use crate::Aids;

/// All that a mount receives. What each control means is the mount's business.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DriveInput {
    /// From -1 (right) to 1 (left).
    pub steer: f32,
    /// From 0 to 1.
    pub throttle: f32,
    /// From 0 to 1. At rest it reverses.
    pub brake: f32,
    /// A car's handbrake, the jump of a horse or a bike, and a flyer's climb.
    pub handbrake: bool,
    /// A flyer's descent.
    pub descend: bool,
    pub turbo: bool,
    /// 1 for a gear up and -1 for a gear down. It lasts for one step; the rest hold until changed.
    pub shift: i8,
    pub horn: bool,
    pub aids: Aids,
}

impl DriveInput {
    pub(crate) fn clamped(self) -> Self {
        Self {
            steer: within(self.steer, -1.0, 1.0),
            throttle: within(self.throttle, 0.0, 1.0),
            brake: within(self.brake, 0.0, 1.0),
            shift: self.shift.signum(),
            ..self
        }
    }
}

/// What a rider on foot does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WalkInput {
    /// Level, in the world's frame. A length of 1 is full pace.
    pub direction: Vec3,
    pub run: bool,
    /// It lasts for one step; the rest hold until changed.
    pub jump: bool,
    /// The heading for the body to hold. Without one it turns the way it walks.
    pub face: Option<f32>,
}

impl WalkInput {
    pub(crate) fn clamped(self) -> Self {
        let direction = Vec3::new(within(self.direction.x, -1.0, 1.0), 0.0, within(self.direction.z, -1.0, 1.0));
        Self { direction: direction.clamp_length_max(1.0), face: self.face.filter(|face| face.is_finite()), ..self }
    }
}

/// Where a rider looks, from the way that the body faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    /// Positive to the left.
    pub yaw: f32,
    /// Positive upwards.
    pub pitch: f32,
}

/// `value` held between `low` and `high`. NaN counts as no input.
pub(crate) fn within(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(low, high) }
}
