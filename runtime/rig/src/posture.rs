//! A body at one instant.

use glam::{Affine3A, Quat, Vec3};
use paddock_formats::pose::{Bone, Side};

/// A position and a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Place {
    /// `transform` must not scale.
    pub(crate) fn of(transform: &Affine3A) -> Self {
        Self { position: transform.translation.into(), rotation: Quat::from_mat3a(&transform.matrix3) }
    }

    pub fn point(&self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    pub(crate) fn carry(&self, local: Self) -> Self {
        Self { position: self.point(local.position), rotation: self.rotation * local.rotation }
    }

    pub(crate) fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self { position: rotation * -self.position, rotation }
    }
}

/// Where a body is and how each bone is turned, in the frame that it was made in or [moved](Self::moved) to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Posture {
    /// Midway between the hip joints.
    pub(crate) hips: Vec3,
    pub(crate) turns: Turns,
    /// How far each hand's fingers are closed, from 0 to 1.
    pub(crate) grasp: [f32; 2],
}

impl Posture {
    pub(crate) fn at_attention(hips: Vec3) -> Self {
        Self { hips, turns: Turns([Quat::IDENTITY; Bone::BODY_COUNT]), grasp: [crate::fingers::RESTING; 2] }
    }

    /// Midway between the hip joints.
    pub fn hips(&self) -> Vec3 {
        self.hips
    }

    /// The same posture, turned about the origin and then shifted.
    #[must_use]
    pub fn moved(mut self, rotation: Quat, translation: Vec3) -> Self {
        self.hips = rotation * self.hips + translation;
        self.turns.0.iter_mut().for_each(|turn| *turn = rotation * *turn);
        self
    }

    /// The same posture with the head turned left by `yaw` and up by `pitch`, as far as a neck goes.
    #[must_use]
    pub fn looking(mut self, yaw: f32, pitch: f32) -> Self {
        let (yaw, pitch) = (yaw.clamp(-1.3, 1.3), pitch.clamp(-0.7, 0.7));
        for (bone, share) in [(Bone::NECK, 0.4), (Bone::HEAD, 1.0)] {
            self.turns[bone] *= Quat::from_rotation_y(yaw * share) * Quat::from_rotation_x(-pitch * share);
        }
        self
    }

    /// Turns the spine from `pelvis` at its foot to `chest` at its top. The collarbones go with the chest.
    pub(crate) fn curve_spine(&mut self, pelvis: Quat, chest: Quat, head: Quat) {
        self.turns[Bone::HIPS] = pelvis;
        self.turns[Bone::SPINE] = pelvis.lerp(chest, 0.35);
        self.turns[Bone::CHEST] = pelvis.lerp(chest, 0.7);
        self.turns[Bone::UPPER_CHEST] = chest;
        self.turns[Bone::NECK] = chest.lerp(head, 0.5);
        self.turns[Bone::HEAD] = head;
        for side in Side::BOTH {
            self.turns[Bone::shoulder(side)] = chest;
        }
    }

    pub(crate) fn set_arm(&mut self, side: Side, rotations: [Quat; 3]) {
        let first = Bone::upper_arm(side).index();
        self.turns.0[first..first + 3].copy_from_slice(&rotations);
    }

    pub(crate) fn set_leg(&mut self, side: Side, [upper, lower, foot]: [Quat; 3]) {
        let first = Bone::upper_leg(side).index();
        self.turns.0[first..first + 4].copy_from_slice(&[upper, lower, foot, foot]);
    }
}

/// The turn of each bone but the fingers from standing to attention. They are not relative to the parent, so the
/// solver can set one without walking the tree, and a rig may lack any optional bone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Turns(pub(crate) [Quat; Bone::BODY_COUNT]);

impl std::ops::Index<Bone> for Turns {
    type Output = Quat;

    #[inline]
    fn index(&self, bone: Bone) -> &Quat {
        &self.0[bone.index()]
    }
}

impl std::ops::IndexMut<Bone> for Turns {
    #[inline]
    fn index_mut(&mut self, bone: Bone) -> &mut Quat {
        &mut self.0[bone.index()]
    }
}
