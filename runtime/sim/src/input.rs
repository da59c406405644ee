//! What a player, near or far, asks of a rider who is not driving.

use glam::Vec3;
use paddock_vehicle::scalar::within;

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
