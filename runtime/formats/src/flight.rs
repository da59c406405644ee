//! How vehicles leave the ground: by motors and forces on a wheeled body, or by hovering.

use glam::Vec3;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::model::Model;
use crate::{require, require_positive};

/// What acts on a wheeled vehicle besides its wheels.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Flight {
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub motors: IndexMap<String, Motor>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub forces: IndexMap<String, Force>,
    /// The share of its speed along each of its own axes that the air takes each second.
    pub damping: Vec3,
    /// The same, of its rate of turn.
    pub turn_damping: f32,
}

/// A number from 0 to 1. That of steering runs from -1, to the right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Trigger {
    Throttle,
    Brake,
    Steer,
    /// The key that is a car's handbrake.
    Up,
    Down,
    /// While it runs, with a driver.
    Always,
    /// Its speed through the air, as a share of this.
    Speed(f32),
    /// This motor's speed, as a share of its greatest.
    Motor(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Motor {
    /// The share of its greatest speed that it tends to.
    pub trigger: Trigger,
    /// Seconds from rest to its greatest speed.
    pub spin_up: f32,
    /// The share of its excess speed that it loses each second.
    pub drag: f32,
    /// The group that it turns, and how fast at the most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    pub speed: f32,
    /// Whether the rev counter and the engine's sound follow it.
    pub revs: bool,
}

/// Both vectors are accelerations in the vehicle's own frame, with the triggers at 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Force {
    pub trigger: Trigger,
    /// A second trigger, which multiplies the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scaled_by: Option<Trigger>,
    pub thrust: Vec3,
    pub torque: Vec3,
    /// It fades to nothing between these two heights in the level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ceiling: Option<[f32; 2]>,
}

/// A mount that floats. At rest its origin is on the floor, so its model stands as high as it hovers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Hover {
    /// Accelerations, with the throttle and with the brake down.
    pub thrust: f32,
    pub braking: f32,
    pub reverse_speed: f32,
    /// The shares of its speed, ahead and sideways, that it loses each second.
    pub drag: f32,
    pub grip: f32,
    pub turn_rate: f32,
    /// How far it leans in the hardest turn.
    pub bank: f32,
    /// Its speed up or down under the keys, and down with neither.
    pub climb: f32,
    pub sink: f32,
    /// The highest that it climbs over the floor beneath it.
    pub ceiling: f32,
    /// The natural frequency of the soft floor, in hertz.
    pub floor_frequency: f32,
    /// What its sound is given, at rest and flat out.
    pub rpm: [f32; 2],
}

impl Flight {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn validate(&self, model: &Model) -> Result<(), String> {
        let of_forces = self.forces.values().flat_map(|force| force.scaled_by.iter().chain([&force.trigger]));
        for trigger in self.motors.values().map(|motor| &motor.trigger).chain(of_forces) {
            match trigger {
                Trigger::Speed(full) => require_positive("speed", [*full])?,
                Trigger::Motor(it) => require(self.motors.contains_key(it), || format!("there is no motor `{it}`"))?,
                _ => {}
            }
        }
        for (name, motor) in &self.motors {
            model.require_group(motor.group.as_ref(), name)?;
            require_positive(name, [motor.spin_up, motor.drag])?;
        }
        require_positive("ceiling", self.forces.values().filter_map(|it| it.ceiling).map(|[from, to]| to - from))?;
        require(self.damping.min_element().min(self.turn_damping) >= 0.0, || "`damping` is negative".to_owned())
    }
}

impl Hover {
    pub(crate) fn validate(&self, model: &Model) -> Result<(), String> {
        require(!model.colliders.is_empty(), || "a vehicle that hovers needs a collider".to_owned())?;
        let rates = [self.thrust, self.braking, self.drag, self.grip, self.turn_rate, self.climb, self.floor_frequency];
        require_positive("hover", rates.into_iter().chain(self.rpm))?;
        let least = self.reverse_speed.min(self.sink).min(self.ceiling).min(self.bank);
        require(least >= 0.0, || "`hover` has a negative number".to_owned())
    }
}
