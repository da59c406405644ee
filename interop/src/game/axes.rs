//! Unity is left-handed, with +X to the right. Paddock and glTF have +X to the left, and the other two axes alike.

use glam::{EulerRot, Quat, Vec3};

/// How far a seated rider's hips are above the point that a seat's `position` places, in metres. It is an estimate
/// from the stock seats and their foot targets; the game's poses differ a little.
const HIPS: f32 = 0.8;
/// The recline that stands for a seat with no `rotation`, in degrees.
pub(crate) const POSE_RECLINE: f32 = 15.0;

/// A point or a force, from either side to the other.
pub(crate) fn mirrored(vector: Vec3) -> Vec3 {
    vector.with_x(-vector.x)
}

/// A torque, from either side to the other.
pub(crate) fn mirrored_torque(torque: Vec3) -> Vec3 {
    -mirrored(torque)
}

/// Unity's Euler angles, in degrees, which it applies about Z, then X, then Y.
pub(crate) fn euler(rotation: Quat) -> Vec3 {
    let (y, x, z) = rotation.normalize().to_euler(EulerRot::YXZ);
    mirrored_torque(Vec3::new(x, y, z)).map(f32::to_degrees)
}

/// The frame of a seat's rider, from Paddock's angles in radians.
pub(crate) fn rider_rotation(facing: f32, recline: f32) -> Quat {
    Quat::from_rotation_y(facing) * Quat::from_rotation_x(POSE_RECLINE.to_radians() - recline)
}

/// From the point that a seat's `position` places to the rider's hips.
pub(crate) fn to_hips(rider: Quat) -> Vec3 {
    rider * Vec3::Y * HIPS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_turn_to_the_left_is_negative_in_unity_and_so_is_leaning_back() {
        let turned = rider_rotation(30_f32.to_radians(), (POSE_RECLINE + 10.0).to_radians());
        assert!((turned * Vec3::Z).x > 0.0 && (turned * Vec3::Y).z < 0.0);
        assert!(euler(turned).abs_diff_eq(Vec3::new(-10.0, -30.0, 0.0), 1e-3));
    }
}
