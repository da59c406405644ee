//! From one posture to another: shuffling between seats, getting in and getting out.

use glam::{FloatExt, Quat, Vec3};
use paddock_formats::pose::{Bone, Side};

use crate::{Character, Posture};

/// 0 up to `start` and 1 from `end`, smooth between.
pub(crate) fn ease(start: f32, end: f32, at: f32) -> f32 {
    let t = ((at - start) / (end - start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// 0 at 0 and 1, and 1 midway.
fn arch(t: f32) -> f32 {
    4.0 * t * (1.0 - t)
}

impl Posture {
    /// Each joint turned `share` of the way to `other`. Both must be in the same frame.
    #[must_use]
    pub fn blend(&self, other: &Self, share: f32) -> Self {
        self.blend_bent(other, share.clamp(0.0, 1.0), 0.0)
    }

    /// With the spine bent forwards by `stoop` more, and the limbs and head going with it.
    fn blend_bent(&self, other: &Self, share: f32, stoop: f32) -> Self {
        let mut blended = *self;
        blended.hips = self.hips.lerp(other.hips, share);
        blended.grasp = [0, 1].map(|side| self.grasp[side].lerp(other.grasp[side], share));
        blended.turns[Bone::HIPS] = self.turns[Bone::HIPS].slerp(other.turns[Bone::HIPS], share);
        let bend = Quat::from_rotation_x(stoop / 3.0);
        for (bone, parent) in Bone::all().take(Bone::BODY_COUNT).filter_map(|bone| Some((bone, bone.parent()?))) {
            let joint = |posture: &Self| posture.turns[parent].conjugate() * posture.turns[bone];
            let turn = blended.turns[parent] * joint(self).lerp(joint(other), share);
            blended.turns[bone] = if bone <= Bone::UPPER_CHEST { turn * bend } else { turn }.normalize();
        }
        blended
    }
}

impl Character {
    /// A rider `progress` of the way from `standing` to `seated`. Run it from 1 to 0 to get out.
    ///
    /// Both must be in one frame, with +Y up. The hips find their height before they cross, the rider ducks under
    /// a low roof, and the feet step over one at a time, the nearer first.
    pub fn getting_in(&self, standing: &Posture, seated: &Posture, progress: f32) -> Posture {
        let progress = progress.clamp(0.0, 1.0);
        let (height, travel) = (self.skeleton.hip_height, seated.hips - standing.hips);
        let low = ease(0.0, 0.25 * height, -travel.y);
        let middle = arch(ease(0.0, 1.0, progress));
        let mut posture = standing.blend_bent(seated, ease(0.0, 0.9, progress), middle * (0.35 + 0.55 * low));
        posture.hips = standing.hips + travel * ease(0.05, 0.95, progress);
        posture.hips.y = standing.hips.y + travel.y * ease(0.0, 0.6, progress) + middle * (1.0 - low) * 0.12 * height;

        let leftwards = travel.dot(seated.turns[Bone::HIPS] * Vec3::X);
        for side in Side::BOTH {
            let leads = (leftwards >= 0.0) == (side == Side::Left);
            let step = if leads { ease(0.0, 0.7, progress) } else { ease(0.15, 1.0, progress) };
            let [from, to] = [standing, seated].map(|end| self.skeleton.position(end, Bone::foot(side)));
            // Each foot lifts over a sill. A rider who climbs swings the leading leg out behind, over the mount's back.
            let climb = if leads { ease(0.0, 0.4 * height, travel.y) } else { 0.0 };
            let swing = Vec3::Y * (0.25 + 0.5 * climb) - seated.turns[Bone::HIPS] * Vec3::Z * 0.75 * climb;
            let ankle = from.lerp(to, step) + swing * arch(step) * height;
            let hip = self.skeleton.position(&posture, Bone::upper_leg(side));
            let (line, blended) = (ankle - hip, self.skeleton.position(&posture, Bone::foot(side)) - hip);
            let carry = Quat::from_rotation_arc(blended.normalize_or(Vec3::NEG_Y), line.normalize_or(Vec3::NEG_Y));
            let pole = carry * blended.cross(posture.turns[Bone::upper_leg(side)] * Vec3::X);
            let [upper, lower] = self.skeleton.legs[side as usize].bones.solve(line, pole, 0.02 * middle);
            let ankle_joint = posture.turns[Bone::lower_leg(side)].conjugate() * posture.turns[Bone::foot(side)];
            let foot = standing.turns[Bone::foot(side)].lerp(lower * ankle_joint, ease(0.0, 0.3, step));
            posture.set_leg(side, [upper, lower, foot]);
        }
        posture
    }
}
