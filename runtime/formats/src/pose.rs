//! The files of `pose/`: rigs, poses, and how a rig fits the seats of a vehicle.

mod bone;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

pub use bone::{Bone, Side};

use crate::adjust::Adjustment;
use crate::vehicle::Role;
use crate::{Baked, require};

/// `pose/NAME.json` of a rig: a humanoid that stands on the origin and faces +Z.
///
/// `pose/NAME.glb` has one skin, whose joints are [`Rig::bones`] in order. Every mesh in it is skinned, with
/// `JOINTS_0` and `WEIGHTS_0`. Its vertices and every position here are in the bind pose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Rig {
    pub height: f32,
    /// Midway between the eyes.
    pub eyes: Vec3,
    /// A ball whose top is the top of the head, with any helmet.
    pub skull: Skull,
    /// The middle of a bar held in each hand.
    pub palms: [Vec3; 2],
    /// On each sole, under the ball of the foot.
    pub soles: [Vec3; 2],
    pub gait: Gait,
    /// In the order of [`Bone`]. A bone's parent is its nearest ancestor that is here.
    pub bones: IndexMap<Bone, Joint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Skull {
    pub centre: Vec3,
    pub radius: f32,
}

/// Where a bone starts in the bind pose, and how it is turned there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Joint {
    pub position: Vec3,
    /// The turn from standing to attention: limbs straight down, palms inwards, thumbs and toes forwards.
    pub rotation: Quat,
}

/// The manner of a rig's walk and run. The first four multiply what is usual for its leg length and speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Gait {
    pub stride: f32,
    pub lift: f32,
    pub bounce: f32,
    pub arm_swing: f32,
    /// How far the arms hang out from the body.
    pub arm_spread: f32,
}

/// `pose/NAME.json` of a pose. All the poses of a project are its animation set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Pose {
    pub when: When,
    pub torso: Torso,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    /// How far the hands follow a steering wheel. Past that the rim slides through them.
    pub follow: f32,
    /// The angles that a fit report accepts.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub comfort: IndexMap<Measure, [f32; 2]>,
}

/// Which seated riders a pose is for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct When {
    /// The seat must have one of these, if any are given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub roles: Vec<Role>,
    /// The vehicle must have all of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

impl When {
    /// How specific a match this is: 1 for being seated, 4 more for naming the role and 2 more for naming tags.
    pub fn score(&self, role: Role, tags: &[String]) -> Option<u32> {
        let matches =
            (self.roles.is_empty() || self.roles.contains(&role)) && self.tags.iter().all(|tag| tags.contains(tag));
        matches.then(|| 1 + 4 * u32::from(!self.roles.is_empty()) + 2 * u32::from(!self.tags.is_empty()))
    }
}

/// All angles are forwards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Torso {
    /// From the seat's back.
    pub lean: f32,
    /// The curve of the spine, from pelvis to shoulders.
    pub slouch: f32,
    /// Of the head, from level.
    pub nod: f32,
    /// The most that the spine adds, in any direction, when an arm runs short.
    pub max_lean: f32,
}

/// Directions are unit vectors in the frame of a rider who faces +Z.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Limb {
    /// The first of these that the seat offers is taken. With none, the limb points along `upper` and `lower`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reach: Vec<Reach>,
    /// Where the elbow or knee points while reaching.
    pub bend: Vec3,
    pub upper: Vec3,
    pub lower: Vec3,
    /// While pointing: how far a palm turns down, or toes point.
    pub turn: f32,
    /// How far the fingers close on a grip, from 0 to 1. Otherwise they rest.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub grasp: f32,
}

fn is_zero(value: &f32) -> bool {
    *value == 0.0
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Reach {
    /// The seat's socket for this hand or foot.
    Seat,
    /// For a hand: the rider's own thigh.
    Lap,
}

/// An angle of a seated body. A straight limb is half a turn, and the torso is measured back from upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub enum Measure {
    /// The line from hips to shoulders, back from upright.
    Torso,
    /// Between the upper arm and the forearm.
    Elbow,
    /// Between the torso and the thigh.
    Hip,
    /// Between the thigh and the shin.
    Knee,
    /// Between the shin and the sole.
    Ankle,
}

/// `pose/VEHICLE.RIG.json`: the fit report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Fit {
    pub vehicle: String,
    pub rig: String,
    pub seats: IndexMap<String, SeatFit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SeatFit {
    pub pose: String,
    /// See [`When::score`].
    pub score: u32,
    /// How the seat was set for this rider, if it adjusts. Its recline is in degrees.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adjusted: Option<Adjustment>,
    /// Degrees that the rider leans off the seat's back to reach, with the steering centred.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub lean: f32,
    /// Keyed `hand.l`, `hand.r`, `foot.l` and `foot.r`.
    pub targets: IndexMap<String, TargetFit>,
    /// Keyed `torso`, `elbow.l`, `knee.r` and so on, with the steering centred.
    pub angles: IndexMap<String, AngleFit>,
    /// From the top of the head up to the roof, where there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub head_clearance: Option<f32>,
    /// Where the hands steer: the most that any joint turns for one unit of the wheel's turn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep_rate: Option<f32>,
    /// Empty if the rider fits.
    pub warnings: Vec<String>,
    /// For a rider who does not fit: the move of the seat, in the rider's frame, that helps most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub move_seat: Option<SeatMove>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct TargetFit {
    pub socket: String,
    /// From the palm or sole, with the steering centred.
    pub distance: f32,
    /// If the socket moves: the greatest from lock to lock, and over the range of a hinge that carries it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moving: Option<f32>,
}

/// In degrees, unlike the rest of `out/`: only people read these.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct AngleFit {
    pub degrees: f32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub comfort: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SeatMove {
    pub along: f32,
    pub up: f32,
    /// Whether that clears every warning.
    pub fits: bool,
}

impl Rig {
    /// In the bulk data of a rig's GLB: the names of the project's poses, as a JSON list.
    pub const POSES_BULK_NAME: &str = "poses";

    /// The poses that a rig chooses from, for a host that has no folder to list.
    pub fn poses_from_glb(glb: &[u8]) -> Result<Vec<String>, String> {
        serde_json::from_slice(crate::bulk::Bulk::read(glb)?.bytes(Self::POSES_BULK_NAME)?).map_err(|it| it.to_string())
    }

    /// The nearest ancestor of `bone` that this rig has.
    pub fn parent(&self, bone: Bone) -> Option<Bone> {
        std::iter::successors(bone.parent(), |bone| bone.parent()).find(|bone| self.bones.contains_key(bone))
    }
}

impl Baked for Rig {
    const FORMAT: &'static str = "paddock/rig";
    const FOLDER: &'static str = "pose";

    fn validate(&self) -> Result<(), String> {
        require(self.bones.keys().is_sorted(), || "the bones are out of order".to_owned())?;
        require(self.gait.stride > 0.0, || "the gait's stride must be above zero".to_owned())?;
        for bone in Bone::all().filter(|bone| bone.is_required()) {
            require(self.bones.contains_key(&bone), || format!("the bone `{bone}` is missing"))?;
        }
        for (bone, joint) in &self.bones {
            let sound = joint.position.is_finite() && joint.rotation.is_normalized();
            require(sound, || format!("`{bone}` needs a finite position and a unit rotation"))?;
        }
        for side in Side::BOTH {
            for end in [Bone::lower_arm, Bone::hand, Bone::lower_leg, Bone::foot].map(|bone| bone(side)) {
                let start = self.parent(end).unwrap_or(end);
                let length = self.bones[&end].position.distance(self.bones[&start].position);
                require(length > 1e-3, || format!("`{start}` has no length"))?;
            }
        }
        Ok(())
    }
}

impl Baked for Pose {
    const FORMAT: &'static str = "paddock/pose";
    const FOLDER: &'static str = "pose";

    fn validate(&self) -> Result<(), String> {
        let mut directions = self.arms.iter().chain(&self.legs).flat_map(|limb| [limb.bend, limb.upper, limb.lower]);
        require(directions.all(Vec3::is_normalized), || "a limb's direction is no unit vector".to_owned())?;
        require(self.follow >= 0.0 && self.torso.max_lean >= 0.0, || "a limit is negative".to_owned())
    }
}

impl Baked for Fit {
    const FORMAT: &'static str = "paddock/fit";
    const FOLDER: &'static str = "pose";

    fn validate(&self) -> Result<(), String> {
        Ok(())
    }
}
