//! Twist bones, which spread a limb's roll along it.

use glam::{Quat, Vec3};
use paddock_formats::pose::{Bone, Rig, Side};

use crate::Place;
use crate::limb::{part, twist_of};

/// The share of an upper arm's roll that its twist bone gives back, so that the shoulder's skin stays in place.
const UPPER_SHARE: f32 = 0.5;

/// The share of the wrist's roll that a twist bone at `twist` takes: as much as it is far along the forearm.
pub fn forearm_twist_share([elbow, twist, wrist]: [Vec3; 3]) -> f32 {
    ((twist - elbow).dot(wrist - elbow) / elbow.distance_squared(wrist)).clamp(0.5, 1.0)
}

/// Those of one arm that a rig has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twists {
    side: Side,
    has_upper: bool,
    lower_share: Option<f32>,
}

impl Twists {
    pub(crate) fn of(rig: &Rig, side: Side) -> Self {
        let [upper, lower] = Bone::twists(side).map(|bone| rig.bones.get(&bone));
        let [elbow, wrist] = [Bone::lower_arm(side), Bone::hand(side)].map(|bone| rig.bones[&bone].position);
        let lower_share = lower.map(|twist| forearm_twist_share([elbow, twist.position, wrist]));
        Self { side, has_upper: upper.is_some(), lower_share }
    }

    /// Sets their rotations. The solver gave the forearm half of the wrist's roll, which a twist bone takes from it.
    pub(crate) fn drive(&self, places: &mut [Place; Bone::COUNT]) {
        let bones = [Bone::UPPER_CHEST, Bone::upper_arm(self.side), Bone::lower_arm(self.side), Bone::hand(self.side)];
        let [chest, arm, forearm, hand] = bones.map(|bone| places[bone.index()].rotation);
        let roll = |from: Quat, to: Quat| twist_of(from.conjugate() * to);
        let [upper, lower] = Bone::twists(self.side).map(Bone::index);
        if self.has_upper {
            places[upper].rotation = arm * part(roll(chest, arm), UPPER_SHARE).conjugate();
        }
        if let Some(share) = self.lower_share {
            let half = roll(forearm, hand);
            places[lower].rotation = forearm * part(half, 2.0 * share - 1.0);
            places[bones[2].index()].rotation = forearm * half.conjugate();
        }
    }
}
