//! Vectors and rotations.

use glam::{Quat, Vec3};
use paddock_vehicle::Transform;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A unit quaternion. With no rotation, `w` is 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A rotation, then a translation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockTransform {
    pub position: PaddockVec3,
    pub rotation: PaddockQuat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct PaddockBounds {
    pub min: PaddockVec3,
    pub max: PaddockVec3,
}

impl From<Vec3> for PaddockVec3 {
    #[inline]
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<PaddockVec3> for Vec3 {
    #[inline]
    fn from(PaddockVec3 { x, y, z }: PaddockVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Transform> for PaddockTransform {
    #[inline]
    fn from(transform: Transform) -> Self {
        let [x, y, z, w] = transform.rotation.to_array();
        Self { position: transform.translation.into(), rotation: PaddockQuat { x, y, z, w } }
    }
}

impl From<PaddockTransform> for Transform {
    #[inline]
    fn from(PaddockTransform { position, rotation: PaddockQuat { x, y, z, w } }: PaddockTransform) -> Self {
        Self { translation: position.into(), rotation: Quat::from_xyzw(x, y, z, w) }
    }
}

impl From<paddock_formats::model::Bounds> for PaddockBounds {
    #[inline]
    fn from(bounds: paddock_formats::model::Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}
