//! The angles by which seating studies judge a posture.

use glam::{Quat, Vec3};
use paddock_formats::pose::{Bone, Measure, Side};

use crate::{Character, Posture};

fn angle(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}

impl Character {
    /// In radians, for a rider whose seat is turned left by `facing`: the torso's, then each pair, left before right.
    pub fn angles(&self, posture: &Posture, facing: f32) -> [(Measure, Option<Side>, f32); 9] {
        let at = |bone: Bone| self.skeleton.position(posture, bone);
        let bend = |[from, joint, to]: [Vec3; 3]| angle(from - joint, to - joint);
        // The torso line runs from hip to shoulder. This one leaves out the collarbones' reach.
        let chest = self.rig.parent(Bone::shoulder(Side::Left)).unwrap_or(Bone::HIPS);
        let between = |bone: fn(Side) -> Bone| {
            self.rig.bones[&bone(Side::Left)].position.midpoint(self.rig.bones[&bone(Side::Right)].position)
        };
        let shoulders = between(Bone::upper_arm).with_z(between(Bone::upper_leg).z) - self.rig.bones[&chest].position;
        let torso = at(chest) + posture.turns[chest] * shoulders - posture.hips;
        let ahead = Quat::from_rotation_y(facing) * Vec3::Z;
        let mut angles = [(Measure::Torso, None, libm::atan2f(-torso.dot(ahead), torso.y)); 9];
        for side in Side::BOTH {
            let arm = [Bone::upper_arm, Bone::lower_arm, Bone::hand].map(|bone| at(bone(side)));
            let leg @ [hip, knee, ankle] = [Bone::upper_leg, Bone::lower_leg, Bone::foot].map(|bone| at(bone(side)));
            let own = [
                (Measure::Elbow, bend(arm)),
                (Measure::Hip, angle(torso, knee - hip)),
                (Measure::Knee, bend(leg)),
                (Measure::Ankle, angle(knee - ankle, posture.turns[Bone::foot(side)] * Vec3::Z)),
            ];
            for (pair, (measure, radians)) in own.into_iter().enumerate() {
                angles[1 + 2 * pair + side as usize] = (measure, Some(side), radians);
            }
        }
        angles
    }
}
