//! What props and vehicles share: moving groups, sockets, colliders and lights.
//!
//! The geometry is in `map/NAME.glb`. There each group is a node with `extras.group` set to its name, placed at
//! its pivot with no rotation. Every position here is in the model's own frame, with all groups at rest.

use glam::{Affine3A, Quat, Vec3};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::collision::Shape;
use crate::{Baked, require};

/// How many groups may be one inside another. Finding where the innermost is takes a call for each.
const DEEPEST_GROUP: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Model {
    pub bounds: Bounds,
    /// A parent comes before its children.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub groups: IndexMap<String, Group>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub sockets: IndexMap<String, Socket>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub colliders: IndexMap<String, Collider>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub lights: IndexMap<String, Light>,
    /// For review: where each part ended up.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub parts: IndexMap<String, Part>,
}

/// Parts that move as one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Group {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
    pub pivot: Vec3,
    pub joint: Joint,
}

/// How a group may turn about its pivot. Axes are unit vectors, and angles follow the right-hand rule.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Joint {
    Fixed,
    /// Swings from `range[0]` (shut) to `range[1]` (open).
    Hinge {
        axis: Vec3,
        range: [f32; 2],
    },
    /// Turns without limit.
    Spin {
        axis: Vec3,
    },
    /// Follows the steering: `+lock` at full left, `-lock` at full right.
    Steer {
        axis: Vec3,
        lock: f32,
    },
    /// Follows a reading of the telemetry, as a needle or a pedal does. As that goes from `over[0]` to `over[1]`, it
    /// turns from `range[0]` to `range[1]` and slides from rest by `travel`. Beyond them it stays put.
    Follow {
        reading: Reading,
        over: [f32; 2],
        axis: Vec3,
        range: [f32; 2],
        travel: Vec3,
    },
}

/// A figure of a vehicle's telemetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Reading {
    /// In m/s, forwards or back.
    Speed,
    Rpm,
    /// -1 is reverse, and 0 is neutral.
    Gear,
    /// These three go from 0 to 1.
    Throttle,
    Brake,
    Handbrake,
}

impl Joint {
    /// The rotation by `angle` about the joint's axis.
    pub fn rotation(&self, angle: f32) -> Quat {
        match *self {
            Self::Fixed => Quat::IDENTITY,
            Self::Hinge { axis, .. } | Self::Spin { axis } | Self::Steer { axis, .. } | Self::Follow { axis, .. } => {
                Quat::from_axis_angle(axis, angle)
            }
        }
    }
}

/// A named place on a model, such as a grip or an exhaust's mouth. It faces its own +Z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Socket {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    pub position: Vec3,
    pub rotation: Quat,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Collider {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The palette material, which gives the grip.
    pub surface: String,
    pub shape: Shape,
}

/// A point light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Light {
    pub position: Vec3,
    /// Linear RGB.
    pub colour: Vec3,
    /// The light on a surface 1 m away, on the scale of [`crate::level::Sun::intensity`].
    pub intensity: f32,
    /// Metres at which it has faded to nothing.
    pub range: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Part {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    pub material: String,
    pub min: Vec3,
    pub max: Vec3,
}

/// How far a group has moved from rest, in its parent's frame: a turn about its pivot, then an offset.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroupPose {
    pub rotation: Quat,
    pub offset: Vec3,
}

impl Model {
    /// For each group in order, the transform that takes a point from where it is at rest to where it is now,
    /// both in the model's frame. `poses` is in the same order; groups past its end are at rest.
    pub fn group_transforms(&self, poses: &[GroupPose]) -> Vec<Affine3A> {
        let mut transforms = Vec::with_capacity(self.groups.len());
        self.fill_group_transforms(poses, &mut transforms);
        transforms
    }

    /// The same, in place of what `transforms` held. It does not allocate if that has the room.
    pub fn fill_group_transforms(&self, poses: &[GroupPose], transforms: &mut Vec<Affine3A>) {
        transforms.clear();
        for (index, group) in self.groups.values().enumerate() {
            let pose = poses.get(index).copied().unwrap_or_default();
            let shift = group.pivot + pose.offset - pose.rotation * group.pivot;
            let local = Affine3A::from_rotation_translation(pose.rotation, shift);
            let parent = group.parent.as_ref().and_then(|name| transforms.get(self.groups.get_index_of(name)?));
            transforms.push(parent.map_or(local, |parent| *parent * local));
        }
    }

    pub(crate) fn require_group(&self, group: Option<&String>, owner: &str) -> Result<(), String> {
        let missing = group.filter(|name| !self.groups.contains_key(*name));
        missing.map_or(Ok(()), |name| Err(format!("`{owner}` is in the group `{name}`, which does not exist")))
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        for (index, (name, group)) in self.groups.iter().enumerate() {
            let earlier = |parent: &String| self.groups.get_index_of(parent).is_some_and(|at| at < index);
            require(group.parent.iter().all(earlier), || format!("the parent of group `{name}` must come before it"))?;
            let mut ancestors = std::iter::successors(Some(group), |it| self.groups.get(it.parent.as_ref()?));
            require(ancestors.nth(DEEPEST_GROUP).is_none(), || {
                format!("`{name}` is over {DEEPEST_GROUP} groups deep")
            })?;
            require(group.joint.rotation(1.0).is_normalized(), || format!("the axis of `{name}` is no unit vector"))?;
            require(
                !matches!(group.joint, Joint::Follow { over: [from, to], .. } if !(to - from).is_normal()),
                || format!("`{name}` follows a reading over no range"),
            )?;
        }
        for (name, socket) in &self.sockets {
            self.require_group(socket.group.as_ref(), name)?;
        }
        for (name, collider) in &self.colliders {
            self.require_group(collider.group.as_ref(), name)?;
            collider.shape.validate().map_err(|cause| format!("collider `{name}`: {cause}"))?;
        }
        Ok(())
    }
}

/// `map/NAME.json` of a prop.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Prop(pub Model);

impl Baked for Prop {
    const FORMAT: &'static str = "paddock/prop";
    const FOLDER: &'static str = "map";

    fn validate(&self) -> Result<(), String> {
        self.0.validate()
    }
}
