//! What a player can do with a vehicle besides ride in it, and the things that it takes.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::model::Model;
use crate::{require, require_positive};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Upkeep {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuel: Option<Fuel>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<Damage>,
    /// How many items its store holds.
    pub storage: u32,
    /// How many items that enlarge its store can be fitted.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub expansions: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub food: Option<Food>,
    /// The materials that a player may recolour.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub paint: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub headlights: Option<Headlights>,
    pub lockable: bool,
    /// Whether its lock takes a code, which lets others use it.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub keypad: bool,
    /// Whether a player may pick it up, and place it somewhere else.
    pub portable: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Fuel {
    /// It is a battery, which the motor drains and regeneration charges.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub electric: bool,
    /// In cubic metres, or a battery's in MWh. A thousandth of either is what a player is shown.
    pub capacity: f32,
    /// How far a full tank goes, without the turbo. For a battery it is an estimate.
    pub range: f32,
    /// The share of the tank that is full at first.
    pub start: f32,
}

/// The seconds of throttle that use up all of a driver's food.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Food {
    pub lasts: f32,
    pub under_turbo: f32,
}

/// A blow is measured by the change of velocity that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Damage {
    /// A softer blow does nothing.
    pub from: f32,
    /// One blow of this size wrecks it.
    pub wrecked_by: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Headlights {
    /// A beam shines along the +Z of each.
    pub sockets: Vec<String>,
    /// Materials that glow brighter while they are on.
    pub glow: Vec<String>,
    /// As those of a [`crate::model::Light`].
    pub colour: Vec3,
    pub intensity: f32,
    pub range: f32,
}

/// Something that a player carries, or keeps in a vehicle's store.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Item {
    /// The cubic metres that it adds to a tank.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fuel: Option<f32>,
    /// The share of a vehicle's health that it gives back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repairs: Option<f32>,
    /// The share of a player's food that it gives back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub food: Option<f32>,
    /// How many more items a vehicle's store holds while this is fitted to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub storage: Option<u32>,
    /// How many a player starts with, and is topped up to at a depot.
    pub carried: u32,
}

/// Where players' items are topped up.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Depot {
    pub position: Vec3,
    pub reach: f32,
}

impl Upkeep {
    pub(crate) fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn validate(&self, model: &Model) -> Result<(), String> {
        require_positive("fuel", self.fuel.iter().flat_map(|it| [it.capacity, it.range]))?;
        require(self.fuel.iter().all(|it| (0.0..=1.0).contains(&it.start)), || "`start` is no share".to_owned())?;
        require_positive("food", self.food.iter().flat_map(|it| [it.lasts, it.under_turbo]))?;
        require_positive("damage", self.damage.iter().flat_map(|it| [it.from, it.wrecked_by - it.from]))?;
        require_positive("headlights", self.headlights.iter().map(|it| it.range))?;
        self.headlights.iter().flat_map(|it| &it.sockets).try_for_each(|socket| {
            require(model.sockets.contains_key(socket), || format!("`headlights` names a missing socket `{socket}`"))
        })
    }
}
