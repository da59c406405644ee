//! What any vehicle may have, however it moves.

use serde::{Deserialize, Serialize};

use crate::require_positive;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Traits {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed_caps: Option<SpeedCaps>,
    /// What multiplies its drive while the turbo is held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turbo: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub water: Option<Wading>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unstick: Option<Unstick>,
    /// How far behind it the chase camera is, at rest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera_distance: Option<f32>,
    /// How fast the chase camera swings after it, in radians a second for each radian that it lags.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera_turn_rate: Option<f32>,
}

/// Limits on level speed. Each pair is without the turbo, and with it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SpeedCaps {
    pub forward: [f32; 2],
    pub reverse: [f32; 2],
    /// How fast a cap moves up to a new value, and down.
    pub rise: f32,
    pub fall: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Wading {
    /// Water has its full effect from this far above the vehicle's origin, and less below.
    pub depth: f32,
    /// The share of its speed that it loses each second.
    pub drag: f32,
    /// What multiplies its speed caps.
    pub cap: f32,
}

/// A push up and onwards, for a vehicle that is beached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Unstick {
    /// The speed that it gives, in each of the two directions.
    pub push: f32,
    /// Seconds of throttle with no movement before each push.
    pub after: f32,
}

impl Traits {
    pub(crate) fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let caps = self.speed_caps.iter().flat_map(|it| [it.forward, it.reverse, [it.rise, it.fall]].concat());
        require_positive("speed_caps", caps)?;
        require_positive("turbo", self.turbo)?;
        require_positive("water", self.water.iter().flat_map(|it| [it.depth, it.drag, it.cap]))?;
        require_positive("unstick", self.unstick.iter().flat_map(|it| [it.push, it.after]))?;
        require_positive("camera", self.camera_distance.into_iter().chain(self.camera_turn_rate))
    }
}
