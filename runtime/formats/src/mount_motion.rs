//! How mounts without wheels move: those that stand and turn their parts, and those that walk.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::model::{Joint, Model};
use crate::require;

/// A mount that stays where it is put, and turns some of its groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Turret {
    /// Keyed by group. Each turns about its own joint: a spin without limit, a hinge within its range.
    pub axes: IndexMap<String, Axis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Axis {
    pub control: Control,
    /// At full input. A negative speed turns the other way.
    pub speed: f32,
    /// Seconds from rest to full speed.
    pub spin_up: f32,
}

/// What turns an axis. Forwards is a spin's positive sense, and towards the second end of a hinge's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Control {
    /// Forwards on steering left.
    Steer,
    /// Forwards on the throttle, and back on the brake.
    Pedals,
    /// It runs by itself. A hinge goes to and fro.
    Always,
}

/// A mount that moves as a character does, on legs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Walker {
    /// Of the upright capsule that it stands on. The model's colliders keep its head and tail out of walls.
    pub radius: f32,
    pub height: f32,
    /// The highest ledge that it walks up.
    pub step_height: f32,
    pub jump_height: f32,
    pub acceleration: f32,
    /// With the brake on. With no input it slows at half of this.
    pub braking: f32,
    pub reverse_speed: f32,
    /// At a stand, and at top speed.
    pub turn_rate: [f32; 2],
    /// The group that bobs and rocks. It carries the legs.
    pub body: String,
    /// Keyed by the group of the upper leg. At rest its foot is on the ground, under its last joint.
    pub legs: IndexMap<String, Leg>,
    /// Groups that nod with the stride, such as a neck and a tail, and how far they do at top speed.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub nods: IndexMap<String, f32>,
    /// Slowest first.
    pub gaits: IndexMap<String, Gait>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wander: Option<Wander>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Leg {
    /// The group below the knee.
    pub shin: String,
    pub knee: Knee,
}

/// The way that a knee points as it bends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Knee {
    /// As a person's knee does.
    Forward,
    /// As a horse's hock does.
    Back,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Gait {
    /// The fastest that it goes in this gait.
    pub speed: f32,
    /// The ground covered in one cycle of the legs, at that speed.
    pub stride: f32,
    /// The share of the cycle that each foot is on the ground.
    pub stance: f32,
    /// How high a foot is lifted.
    pub lift: f32,
    /// How far the body rises and falls from its mean, twice in a cycle.
    pub bob: f32,
    /// The same, once in a cycle.
    pub bound: f32,
    /// How far the body pitches each way, once in a cycle.
    pub rock: f32,
    /// When each foot lands, as a share of the cycle, in the order of the legs.
    pub footfalls: Vec<f32>,
}

/// What a walker does with nobody on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Wander {
    /// It picks points within this distance of where it was left.
    pub radius: f32,
    pub speed: f32,
    /// The least and most seconds that it stands between walks.
    pub rest: [f32; 2],
    /// Seconds without getting nearer before it gives up a walk.
    pub patience: f32,
    /// Seconds that it stands after the last rider gets off.
    pub linger: f32,
}

impl Turret {
    pub(crate) fn validate(&self, model: &Model) -> Result<(), String> {
        self.axes.iter().try_for_each(|(name, axis)| {
            let joint = model.groups.get(name).map(|group| group.joint);
            let turns = matches!(joint, Some(Joint::Spin { .. } | Joint::Hinge { .. }));
            require(turns, || format!("the axis `{name}` must be a group with a spin or a hinge"))?;
            require(axis.speed != 0.0 && axis.spin_up > 0.0, || {
                format!("the axis `{name}` needs a speed and a spin-up")
            })
        })
    }
}

impl Walker {
    pub(crate) fn validate(&self, model: &Model) -> Result<(), String> {
        let sizes = [self.radius, self.step_height, self.acceleration, self.braking];
        require(sizes.iter().all(|size| *size > 0.0), || "a walker's sizes and rates must be above zero".to_owned())?;
        require(self.height >= 2.0 * self.radius, || "a walker must be at least as tall as it is wide".to_owned())?;
        let never_negative = [self.jump_height, self.reverse_speed, self.turn_rate[0], self.turn_rate[1]];
        require(never_negative.iter().all(|value| *value >= 0.0), || "a walker has a negative rate".to_owned())?;
        let shins = self.legs.values().map(|leg| &leg.shin);
        let mut groups = self.legs.keys().chain(shins).chain(self.nods.keys()).chain([&self.body]);
        groups.try_for_each(|group| model.require_group(Some(group), "motion"))?;
        for (name, leg) in &self.legs {
            let (hip, knee) = (model.groups[name].pivot, model.groups[&leg.shin].pivot);
            require(hip.y > knee.y && knee.y > 0.0, || format!("the knee of `{name}` must be between hip and ground"))?;
        }
        require(!self.gaits.is_empty(), || "a walker needs a gait".to_owned())?;
        let mut slower = 0.0;
        for (name, gait) in &self.gaits {
            require(gait.speed > slower, || format!("the gait `{name}` must be faster than the one before"))?;
            require(gait.stride > 0.0 && gait.stance > 0.0 && gait.stance < 1.0, || format!("`{name}` has no stride"))?;
            require(gait.footfalls.len() == self.legs.len(), || format!("`{name}` needs a footfall for each leg"))?;
            slower = gait.speed;
        }
        Ok(())
    }
}
