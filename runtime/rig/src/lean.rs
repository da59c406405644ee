//! When an arm runs short, its shoulder comes forward and then the body leans from the hips.

use glam::{Quat, Vec3};
use paddock_formats::pose::{Bone, Side};

use crate::Posture;
use crate::limb::part;
use crate::skeleton::Skeleton;

/// The share of an arm's length at which the body starts to help, and the share over which that help fades in.
/// Together they hold the elbow near 140 degrees, clear of where the arm softens.
const EASY_REACH: f32 = 0.92;
const FADE: f32 = 0.04;
/// How far a collarbone turns, in radians.
const SHRUG: f32 = 0.35;
/// The share of the collarbone's travel that is spent before the spine moves.
const SHRUG_FIRST: f32 = 0.4;

/// The joints that a lean turns about and moves, as they are before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lean {
    hips: Vec3,
    /// To the rider's left.
    across: Vec3,
    /// From the hips to the left hip joint, and to where the spine starts.
    half_pelvis: Vec3,
    waist: Vec3,
    /// From the waist to each collarbone, and from there to the arm.
    collars: [Vec3; 2],
    collarbones: [Vec3; 2],
    arm_lengths: [f32; 2],
    /// How much shortfall each collarbone takes before the spine does.
    allowances: [f32; 2],
    /// As the length of a [`turn`]'s vector.
    limit: f32,
    /// With no spine bone, only the pelvis leans.
    bends: bool,
}

/// Zero below zero, then easing into `excess - fade / 2`.
#[inline]
fn ramp(excess: f32, fade: f32) -> f32 {
    let easing = excess.clamp(0.0, fade);
    easing * easing / (2.0 * fade) + (excess - fade).max(0.0)
}

/// The turn about `vector` by 2 atan(length / 2), which is close to its length.
#[inline]
fn turn(vector: Vec3) -> Quat {
    Quat::from_xyzw(vector.x, vector.y, vector.z, 2.0).normalize()
}

/// The least turn that carries the tip of `lever` by `distance` along `direction`. It is damped where the lever
/// points that way and turning would not help.
#[inline]
fn turn_towards(lever: Vec3, direction: Vec3, distance: f32) -> Vec3 {
    let axis = lever.cross(direction);
    axis * (distance / (axis.length_squared() + 0.05 * lever.length_squared() + 1e-9))
}

impl Lean {
    pub(crate) fn new(skeleton: &Skeleton, posture: &Posture, max_lean: f32) -> Self {
        let at = |bone| skeleton.position(posture, bone);
        let mut lowest = Bone::HEAD;
        while skeleton.link(lowest).0 != Bone::HIPS {
            lowest = skeleton.link(lowest).0;
        }
        let (hips, waist) = (posture.hips, at(lowest));
        let arms = Side::BOTH.map(|side| at(Bone::upper_arm(side)));
        let collars = Side::BOTH.map(|side| {
            let has_collarbone = skeleton.link(Bone::upper_arm(side)).0 == Bone::shoulder(side);
            if has_collarbone { at(Bone::shoulder(side)) } else { arms[side as usize] }
        });
        let collarbones = [0, 1].map(|side| arms[side] - collars[side]);
        Self {
            hips,
            across: posture.turns[Bone::HIPS] * Vec3::X,
            half_pelvis: at(Bone::upper_leg(Side::Left)) - hips,
            waist: waist - hips,
            collars: collars.map(|collar| collar - waist),
            collarbones,
            arm_lengths: skeleton.arms.map(|arm| arm.length()),
            allowances: collarbones.map(|bone| bone.length() * SHRUG * SHRUG_FIRST),
            limit: 2.0 * libm::tanf(max_lean.min(1.5) / 2.0),
            bends: lowest < Bone::NECK,
        }
    }

    /// The direction from an arm's root to its wrist's target, and how much nearer the root should be.
    #[inline]
    fn shortfall(&self, side: usize, line: Vec3, allowance: f32) -> Option<(Vec3, f32)> {
        let length = self.arm_lengths[side];
        let easy = EASY_REACH * length + allowance;
        (line.length_squared() > easy * easy).then(|| {
            let (direction, distance) = line.normalize_and_length();
            (direction, ramp(distance - easy, FADE * length))
        })
    }

    /// The turns of the pelvis and the spine for a lean. The pelvis stays square on the seat, so it only pitches.
    #[inline]
    fn turns(&self, lean: Vec3) -> (Quat, Quat) {
        let pelvis = turn(self.across * self.across.dot(lean));
        (pelvis, if self.bends { turn(lean) } else { pelvis })
    }

    /// One step of Newton's method towards the lean that brings both wrists within reach. `shoulders` are from the
    /// hips.
    #[inline]
    fn step(&self, shoulders: [Vec3; 2], wrists: &[Option<Vec3>; 2]) -> Option<Vec3> {
        let (mut sum, mut total, mut greatest) = (Vec3::ZERO, 0.0, 0.0_f32);
        for (side, (wrist, lever)) in wrists.iter().zip(shoulders).enumerate() {
            let Some(wrist) = wrist else { continue };
            if let Some((direction, short)) = self.shortfall(side, *wrist - self.hips - lever, self.allowances[side]) {
                sum += turn_towards(lever, direction, short);
                total += short;
                greatest = greatest.max(short);
            }
        }
        // Two arms that ask for the same lean get it once.
        (total > 0.0).then(|| sum * (greatest / total))
    }

    /// Leans `posture` towards the wrists' targets, and returns where the arms and the legs now start.
    #[inline]
    pub(crate) fn apply(&self, posture: &mut Posture, wrists: &[Option<Vec3>; 2]) -> ([Vec3; 2], [Vec3; 2]) {
        let Self { mut waist, mut collars, mut collarbones, mut half_pelvis, .. } = *self;
        let shoulders = [collars[0] + collarbones[0], collars[1] + collarbones[1]];
        if let Some(first) = self.step([waist + shoulders[0], waist + shoulders[1]], wrists) {
            let first = first.clamp_length_max(self.limit);
            let (pelvis, spine) = self.turns(first);
            let leant = pelvis * waist;
            let second = self.step([leant + spine * shoulders[0], leant + spine * shoulders[1]], wrists);
            let (pelvis, spine) = self.turns((first + second.unwrap_or_default()).clamp_length_max(self.limit));
            posture.turns[Bone::HIPS] = pelvis * posture.turns[Bone::HIPS];
            for bone in [Bone::SPINE, Bone::CHEST, Bone::UPPER_CHEST] {
                posture.turns[bone] = spine * posture.turns[bone];
            }
            for side in Side::BOTH {
                let index = side as usize;
                posture.turns[Bone::shoulder(side)] = posture.turns[Bone::UPPER_CHEST];
                (collars[index], collarbones[index]) = (spine * collars[index], spine * collarbones[index]);
            }
            // The head stays level, watching the road.
            posture.turns[Bone::NECK] = part(spine, 0.5) * posture.turns[Bone::NECK];
            (waist, half_pelvis) = (pelvis * waist, pelvis * half_pelvis);
        }
        let mut arms = [Vec3::ZERO; 2];
        for side in Side::BOTH {
            let index = side as usize;
            let (collar, mut bone) = (self.hips + waist + collars[index], collarbones[index]);
            if let Some((direction, short)) =
                wrists[index].and_then(|wrist| self.shortfall(index, wrist - collar - bone, 0.0))
            {
                let shrug = turn(turn_towards(bone, direction, short).clamp_length_max(SHRUG));
                posture.turns[Bone::shoulder(side)] = shrug * posture.turns[Bone::shoulder(side)];
                bone = shrug * bone;
            }
            arms[index] = collar + bone;
        }
        (arms, [self.hips + half_pelvis, self.hips - half_pelvis])
    }
}
