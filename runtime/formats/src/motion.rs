//! How a vehicle answers its driver.

mod resting;
mod spec_sheet;
mod top_speed;
mod wheeled;

#[doc(hidden)]
pub use resting::Resting;
#[doc(hidden)]
pub use spec_sheet::Turning;
pub use spec_sheet::{AxleSheet, SpecSheet};
pub use wheeled::{
    Aero, AntiLock, Assists, Corner, Curve, Engine, Gearbox, Hop, MOST_WHEELS, Pedals, Righting, Stability, Steering,
    SteeringRate, Suspension, Traction, TurnIn, Tyre, Wheeled,
};

use serde::{Deserialize, Serialize};

use crate::flight::Hover;
use crate::mount_motion::{Turret, Walker};
use crate::vehicle::Vehicle;

/// In m/s².
pub const GRAVITY: f32 = 9.81;
/// What spec sheets and road tests assume of tarmac, as a share of the load.
pub const ROLLING_RESISTANCE: f32 = 0.012;
/// The share of the redline at which an automatic gearbox changes up, at full throttle.
pub const CHANGE_UP_FLAT_OUT: f32 = 0.975;
/// In kg/m³, at sea level.
const AIR_DENSITY: f32 = 1.225;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Motion {
    /// It stays where it is put, as a bench does.
    Fixed,
    Wheeled(Box<Wheeled>),
    Turret(Turret),
    Walker(Box<Walker>),
    Hover(Hover),
}

impl Motion {
    /// The idle and the redline in RPM, if it has revs for its sound to follow.
    pub fn rev_range(&self) -> Option<[f32; 2]> {
        match self {
            Self::Wheeled(wheeled) => Some([wheeled.engine.idle_rpm, wheeled.engine.redline_rpm]),
            Self::Hover(hover) => Some(hover.rpm),
            Self::Fixed | Self::Turret(_) | Self::Walker(_) => None,
        }
    }

    /// Whether it can stay in the air.
    pub fn flies(&self) -> bool {
        match self {
            Self::Wheeled(wheeled) => !wheeled.flight.forces.is_empty(),
            motion => matches!(motion, Self::Hover(_)),
        }
    }

    pub(crate) fn validate(&self, vehicle: &Vehicle) -> Result<(), String> {
        match self {
            Self::Fixed => Ok(()),
            Self::Wheeled(wheeled) => wheeled.validate(&vehicle.wheels, &vehicle.model),
            Self::Hover(hover) => hover.validate(&vehicle.model),
            Self::Turret(turret) => turret.validate(&vehicle.model),
            Self::Walker(walker) => walker.validate(&vehicle.model),
        }
    }
}
