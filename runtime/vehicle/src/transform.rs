//! Where a rigid thing is, and the angles that go with it.

use std::f32::consts::{PI, TAU};
use std::ops::Mul;

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// A rotation, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
}

impl Transform {
    /// Upright at `translation`, facing +Z turned left by `heading`.
    pub fn upright(translation: Vec3, heading: f32) -> Self {
        Self { translation, rotation: Quat::from_rotation_y(heading) }
    }

    /// Where `point`, given in this frame, is in the parent's.
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.rotation * point + self.translation
    }

    /// Where `point`, given in the parent's frame, is in this one.
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.translation)
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// How far left of +Z it faces, seen from above.
    pub fn heading(&self) -> f32 {
        heading_of(self.forward())
    }

    pub fn lerp(&self, other: &Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.slerp(other.rotation, share).normalize(),
        }
    }

    pub fn affine(&self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation, self.translation)
    }
}

impl Mul for Transform {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self { translation: self.point(inner.translation), rotation: self.rotation * inner.rotation }
    }
}

/// How far left of +Z `direction` points, seen from above.
pub fn heading_of(direction: Vec3) -> f32 {
    libm::atan2f(direction.x, direction.z)
}

/// The same angle, between -π and π.
pub fn wrap_angle(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}
