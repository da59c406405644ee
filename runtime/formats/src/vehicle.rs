//! `map/NAME.json` of a vehicle: anything with seats, be it a car, a turret or a horse.
//!
//! The origin is on the ground, midway between the axles.

use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::adjust::Adjust;
use crate::livery::Livery;
use crate::model::Model;
use crate::motion::Motion;
use crate::setup::Setup;
use crate::traits::Traits;
use crate::upkeep::Upkeep;
use crate::{Baked, require};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Vehicle {
    /// What kind of mount this is, such as `horse`. Poses and access rules match on them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The sound that plays while a driver sits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sound: Option<String>,
    /// Other sounds, by occasion: `door`, `horn`, `impact` and `step`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub sounds: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub effects: IndexMap<String, AttachedEffect>,
    /// Materials that glow brighter under braking.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub brake_lights: Vec<String>,
    #[serde(default, skip_serializing_if = "Livery::is_none")]
    pub livery: Livery,
    pub seats: IndexMap<String, Seat>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub wheels: IndexMap<String, Wheel>,
    pub motion: Motion,
    #[serde(default, skip_serializing_if = "Traits::is_plain")]
    pub traits: Traits,
    #[serde(default, skip_serializing_if = "Upkeep::is_none")]
    pub upkeep: Upkeep,
    /// For tuning: what the recipe said.
    #[serde(default)]
    pub setup: Setup,
    pub model: Model,
}

/// An effect that the vehicle itself gives off. Those of its tyres belong to the surface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AttachedEffect {
    pub effect: String,
    pub when: Occasion,
    /// Where it comes from. A scrape comes from the point of contact.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub socket: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Occasion {
    /// While a driver sits.
    Running,
    /// Off the throttle at high revs.
    Overrun,
    /// While the body rubs on something.
    Scrape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Role {
    /// This rider's input reaches the vehicle.
    Driver,
    /// This rider only rides.
    Passenger,
}

/// A rider faces +Z, turned left by `facing`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Seat {
    pub role: Role,
    /// Among otherwise equal seats, the highest is offered first.
    pub priority: i32,
    /// The moving group that carries the seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// Midway between the rider's hip joints.
    pub hips: Vec3,
    pub facing: f32,
    /// How far the seat's back leans from upright.
    pub recline: f32,
    /// Free height above the hips, where there is a roof.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub headroom: Option<f32>,
    /// How it moves to suit each rider.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjust: Option<Adjust>,
    /// The hinged group that swings as a rider gets in or out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub door: Option<String>,
    /// The sockets that the left and right hands hold. A grip's +Y runs along the bar or rim towards the thumb,
    /// and its +Z points away from the rider's wrist.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hands: Option<[String; 2]>,
    /// The sockets under the balls of the left and right feet. +Y is the sole's normal, +Z is towards the toes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub feet: Option<[String; 2]>,
    /// Where a rider stands to get in, on the ground.
    pub entries: Vec<Vec3>,
    /// Where a rider may stand after getting out, in the order tried.
    pub exits: Vec<Vec3>,
    /// Whether a rider with no free exit is put on top or on the nearest free ground, rather than refused.
    pub fallback_exit: bool,
    /// What the chase camera looks at.
    pub camera: Vec3,
    /// How far the rider may look, each way.
    pub look: LookLimits,
    /// Tags that a rider must have to take the seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub requires: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct LookLimits {
    pub yaw: f32,
    pub pitch: f32,
}

/// Where a wheel is and how far it may move. How it drives is in [`Motion`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Wheel {
    /// The group that holds its tyre and rim, pivoted at the hub.
    pub group: String,
    /// With the vehicle standing under its own weight.
    pub hub: Vec3,
    pub radius: f32,
    pub width: f32,
    /// The greatest steering angle, or zero.
    pub lock: f32,
    /// How far the hub can rise from `hub`.
    pub bump: f32,
}

impl Baked for Vehicle {
    const FORMAT: &'static str = "paddock/vehicle";
    const FOLDER: &'static str = "map";

    fn validate(&self) -> Result<(), String> {
        let model = &self.model;
        model.validate()?;
        let socket = |socket: &String, owner: &str| {
            require(model.sockets.contains_key(socket), || format!("`{owner}` names a missing socket `{socket}`"))
        };
        for (name, seat) in &self.seats {
            model.require_group(seat.group.as_ref(), name)?;
            model.require_group(seat.door.as_ref(), name)?;
            seat.adjust.iter().try_for_each(|adjust| adjust.validate(model, name))?;
            seat.hands.iter().chain(&seat.feet).flatten().try_for_each(|grip| socket(grip, name))?;
        }
        for (name, wheel) in &self.wheels {
            model.require_group(Some(&wheel.group), name)?;
            require(wheel.radius > 0.0 && wheel.width > 0.0, || format!("wheel `{name}` has no size"))?;
        }
        for (name, effect) in &self.effects {
            effect.socket.iter().try_for_each(|at| socket(at, name))?;
        }
        self.livery.validate()?;
        self.traits.validate()?;
        self.upkeep.validate(model)?;
        self.setup.validate(self)?;
        self.motion.validate(self)
    }
}
