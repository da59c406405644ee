//! The axes as recipes name them.

use glam::Vec3;
use schemars::JsonSchema;
use serde::Deserialize;

use super::units::Length;

/// `{ along, up, across }`: forward, up and to the left. An axis that is left out is zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "point")]
pub struct Point {
    /// Forward. Default: `0`.
    pub along: Length,
    /// Upward. Default: `0`.
    pub up: Length,
    /// To the left. Default: `0`.
    pub across: Length,
}

impl Point {
    pub fn vec3(self) -> Vec3 {
        Vec3::new(self.across.0, self.up.0, self.along.0)
    }
}

/// `along` is forward (+Z), `up` is +Y, and `across` is to the left (+X).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Axis {
    /// Forward.
    Along,
    /// Upward.
    Up,
    /// To the left.
    Across,
}

impl Axis {
    pub fn vec3(self) -> Vec3 {
        match self {
            Self::Along => Vec3::Z,
            Self::Up => Vec3::Y,
            Self::Across => Vec3::X,
        }
    }
}
