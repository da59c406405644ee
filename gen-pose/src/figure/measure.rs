//! Measures a figure for the solver: how each bone is turned in the bind pose, and where its palms and soles are.
//!
//! Only the positions of joints and vertices count. A file's own bone axes follow no common rule, and its rest
//! pose may be a T, an A or neither.

use std::collections::BTreeMap;

use glam::{Mat3, Quat, Vec3};
use paddock_formats::pose::{Bone, Gait, Joint, Rig, Side, Skull};
use paddock_rig::forearm_twist_share;

use super::{Figure, heaviest};

/// A limb bent by less than this shows no reliable hinge.
const CLEAR_BEND: f32 = 0.3;

/// `frame` turned as little as possible to hang along `direction`.
fn aimed(frame: Quat, direction: Vec3) -> Quat {
    let hanging = (frame * Vec3::NEG_Y).normalize();
    (Quat::from_rotation_arc(hanging, direction.normalize_or(hanging)) * frame).normalize()
}

/// `frame` rolled about its own length, by `share` of the angle that brings its +Z round to `forward`.
fn rolled(frame: Quat, forward: Vec3, share: f32) -> Quat {
    let local = frame.conjugate() * forward;
    frame * Quat::from_rotation_y(share * libm::atan2f(local.x, local.z))
}

/// The frames of a limb's two bones. `facing` is 1 for a knee and -1 for an elbow.
fn limb_frames([root, middle, end]: [Vec3; 3], facing: f32) -> [Quat; 2] {
    let (upper, lower) = ((middle - root).normalize_or(Vec3::NEG_Y), (end - middle).normalize_or(Vec3::NEG_Y));
    let mut frame = aimed(Quat::IDENTITY, upper);
    let hinge = upper.cross(lower) * facing;
    // A bend the other way is a bird's leg, or a hyperextended arm: no guide to how it should fold.
    if hinge.length() > CLEAR_BEND && hinge.normalize().dot(frame * Vec3::X) > -0.2 {
        let hinge = hinge.normalize();
        frame = Quat::from_mat3(&Mat3::from_cols(hinge, -upper, upper.cross(hinge))).normalize();
    }
    [frame, aimed(frame, lower)]
}

impl Figure {
    /// The box round the vertices that follow any of `bones`, if it has some size. A sword or a shield is no part
    /// of a hand, so rigid meshes count only if asked for.
    fn extent(&self, bones: &[Bone], rigid: bool) -> Option<(Vec3, Vec3)> {
        let shells = self.shells.iter().filter(|shell| shell.skinned || rigid);
        let vertices = shells.flat_map(|shell| shell.geometry.positions.iter().zip(&shell.influences));
        let following =
            vertices.filter(|(_, influences)| bones.iter().any(|bone| bone.index() == heaviest(influences)));
        let extent = following.map(|(at, _)| (*at, *at)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        extent.filter(|(min, max)| (*max - *min).min_element() > 0.0)
    }

    /// A box round a part, which must lie within `reach` of `joint`: a stand-in mesh may be bound to any bone.
    fn extent_near(&self, bones: &[Bone], rigid: bool, joint: Vec3, reach: f32) -> Option<(Vec3, Vec3)> {
        self.extent(bones, rigid).filter(|(min, max)| min.midpoint(*max).distance(joint) < reach)
    }

    fn foot_extent(&self, side: Side) -> Option<(Vec3, Vec3)> {
        let ankle = self.joints[&Bone::foot(side)];
        let leg = ankle.distance(self.joints[&Bone::upper_leg(side)]);
        self.extent_near(&[Bone::foot(side), Bone::toes(side)], false, ankle, 0.7 * leg)
    }

    fn head_extent(&self) -> (Vec3, Vec3) {
        let head = self.joints[&Bone::HEAD];
        let trunk = head.distance(self.joints[&Bone::HIPS]);
        let usual = (head + Vec3::new(-0.13, -0.05, -0.15) * trunk, head + Vec3::new(0.13, 0.3, 0.17) * trunk);
        self.extent_near(&[Bone::HEAD], true, head, 2.0 * trunk).filter(|(_, max)| max.y > head.y).unwrap_or(usual)
    }

    fn sole_height(&self, side: Side) -> f32 {
        let ankle = self.joints[&Bone::foot(side)];
        let usual = ankle.y - 0.1 * ankle.distance(self.joints[&Bone::upper_leg(side)]);
        let toes = self.joints.get(&Bone::toes(side)).map(|toes| toes.y);
        self.foot_extent(side).map(|(min, _)| min.y).or(toes).unwrap_or(usual).min(ankle.y)
    }

    /// The heights of the soles and of the top of the head.
    pub(crate) fn span(&self) -> (f32, f32) {
        (self.sole_height(Side::Left).min(self.sole_height(Side::Right)), self.head_extent().1.y)
    }

    /// The foot's frame, which is flat as bound, and the point under its ball.
    fn foot(&self, side: Side) -> (Quat, Vec3) {
        let (ankle, extent) = (self.joints[&Bone::foot(side)], self.foot_extent(side));
        let leg = ankle.distance(self.joints[&Bone::upper_leg(side)]);
        let toes = self
            .joints
            .get(&Bone::toes(side))
            .map(|toes| (*toes - ankle).with_y(0.0))
            .filter(|ahead| ahead.z > ahead.x.abs());
        // A toe joint may be at the very tip; the ball is some two thirds of the way there.
        let farthest = extent.map(|(_, max)| 0.72 * (max.z - ankle.z)).filter(|length| *length > 0.0);
        let ahead = match (toes, farthest) {
            (Some(toes), _) => toes.clamp_length_max(farthest.unwrap_or(f32::MAX)),
            (None, _) => Vec3::Z * farthest.unwrap_or(0.15 * leg),
        };
        (Quat::from_rotation_y(libm::atan2f(ahead.x, ahead.z)), (ankle + ahead).with_y(self.sole_height(side)))
    }

    /// The hand's frame, from its knuckles where it has them, and the middle of a bar that it holds.
    fn hand(&self, side: Side, forearm: Quat) -> (Quat, Vec3) {
        let wrist = self.joints[&Bone::hand(side)];
        let length = wrist.distance(self.joints[&Bone::lower_arm(side)]);
        let [thumb, fingers @ ..] = Bone::fingers(side).map(|bones| bones.map(|bone| self.joints.get(&bone).copied()));
        let knuckles: Vec<Vec3> = fingers.iter().filter_map(|finger| finger[0]).collect();
        let (Some(&first), Some(&last)) = (knuckles.first(), knuckles.last()) else {
            let middle =
                self.extent_near(&[Bone::hand(side)], false, wrist, length).map(|(min, max)| min.midpoint(max));
            return (forearm, middle.unwrap_or(wrist + forearm * Vec3::NEG_Y * 0.3 * length));
        };
        let middle = knuckles.iter().sum::<Vec3>() / knuckles.len() as f32;
        // One finger of several, such as the index alone, is off the hand's centre line.
        let frame = if knuckles.len() > 1 { aimed(forearm, middle - wrist) } else { forearm };
        let to_thumb = if knuckles.len() > 1 { Some(first - last) } else { thumb[0].map(|thumb| thumb - middle) };
        let frame = to_thumb.map_or(frame, |to_thumb| rolled(frame, to_thumb, 1.0));
        let segments = fingers.iter().filter_map(|finger| Some(finger[0]?.distance(finger[1]?)));
        // Closed fingers ring a point this far in from the knuckles.
        let depth = 0.66 * segments.reduce(f32::max).unwrap_or(0.45 * middle.distance(wrist));
        (frame, middle - frame * Vec3::X * side.sign() * depth)
    }

    /// The usual gait, with the arms far enough out to clear the hips.
    fn gait(&self) -> Gait {
        let [shoulder, elbow, wrist] = crate::humanoid::arm(Side::Left).map(|bone| self.joints[&bone]);
        let hips = self.extent(&[Bone::HIPS, Bone::SPINE], false).map_or(0.0, |(_, max)| max.x);
        let clearing = (hips - shoulder.x) / (shoulder.distance(elbow) + elbow.distance(wrist));
        Gait { stride: 1.0, lift: 1.0, bounce: 1.0, arm_swing: 1.0, arm_spread: 0.16 + clearing.clamp(0.0, 0.6) }
    }

    pub(crate) fn measure(&self) -> Rig {
        let mut turns = BTreeMap::new();
        let (mut palms, mut soles) = ([Vec3::ZERO; 2], [Vec3::ZERO; 2]);
        for side in Side::BOTH {
            let (arm, leg) = (crate::humanoid::arm(side), crate::humanoid::leg(side));
            let [thigh, shin] = limb_frames(leg.map(|bone| self.joints[&bone]), 1.0);
            let [upper_arm, forearm] = limb_frames(arm.map(|bone| self.joints[&bone]), -1.0);
            let ((foot, sole), (hand, palm)) = (self.foot(side), self.hand(side, forearm));
            (palms[side as usize], soles[side as usize]) = (palm, sole);
            turns.extend(leg.into_iter().chain([Bone::toes(side)]).zip([thigh, shin, foot, foot]));
            // The solver gives a forearm half of its hand's twist, unless it has a twist bone. The bind pose is read the same way.
            let [upper_twist, lower_twist] = Bone::twists(side);
            let share = self
                .joints
                .get(&lower_twist)
                .map(|&twist| forearm_twist_share([self.joints[&arm[1]], twist, self.joints[&arm[2]]]));
            let [own, twisted] =
                share.map_or([0.5; 2], |share| [0.0, share]).map(|share| rolled(forearm, hand * Vec3::Z, share));
            turns.extend(
                arm.into_iter().zip([upper_arm, own, hand]).chain([(upper_twist, upper_arm), (lower_twist, twisted)]),
            );
            for bones in Bone::fingers(side) {
                let mut frame = hand;
                for (at, bone) in bones.into_iter().enumerate() {
                    let next = bones.get(at + 1).and_then(|next| self.joints.get(next));
                    frame =
                        next.zip(self.joints.get(&bone)).map_or(frame, |(next, start)| aimed(frame, *next - *start));
                    turns.insert(bone, frame);
                }
            }
        }
        let joint = |(bone, position): (&Bone, &Vec3)| {
            (*bone, Joint { position: *position, rotation: turns.get(bone).copied().unwrap_or_default() })
        };
        let ((floor, top), (min, max)) = (self.span(), self.head_extent());
        // Long hair and hoods hang far below the head's own joint.
        let chin = min.y.max(self.joints[&Bone::HEAD].y - 0.4 * (top - self.joints[&Bone::HEAD].y));
        let radius = 0.5 * (top - chin).min(max.z - min.z);
        let centre = min.midpoint(max).with_x(self.joints[&Bone::HEAD].x);
        Rig {
            height: top - floor,
            eyes: centre.with_y(0.5 * (chin + top)) + Vec3::Z * 0.5 * radius,
            skull: Skull { centre: centre.with_y(top - radius), radius },
            palms,
            soles,
            gait: self.gait(),
            bones: self.joints.iter().map(joint).collect(),
        }
    }
}
