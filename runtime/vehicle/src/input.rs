//! What a player, an AI or a remote player asks of a vehicle.

use serde::{Deserialize, Serialize};

use crate::Aids;
use crate::scalar::within;

/// All that a vehicle receives. What each control means is the vehicle's business.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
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
    /// With each control in its range. NaN counts as no input.
    #[must_use]
    pub fn clamped(self) -> Self {
        Self {
            steer: within(self.steer, -1.0, 1.0),
            throttle: within(self.throttle, 0.0, 1.0),
            brake: within(self.brake, 0.0, 1.0),
            shift: self.shift.signum(),
            ..self
        }
    }
}
