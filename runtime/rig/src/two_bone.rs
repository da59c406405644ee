//! Two-bone IK by the law of cosines.
//!
//! The result is built from the line to the target and the hinge's axis, never as a correction to an earlier
//! pose, so no bone can flip and the joint cannot bend backwards. It needs square roots and no trigonometry.

use glam::{Mat3, Quat, Vec3};

/// The share of its length that a straight limb spans. That leaves about 2 degrees at the hinge, so whatever
/// reads the pose next, such as an engine's own IK, can tell which way it bends.
const STRAIGHT: f32 = 0.999_85;

/// Two bones that hang along -Y, with a hinge about X between them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TwoBone {
    upper: f32,
    lower: f32,
    /// From root to end with the hinge at its limit.
    folded: f32,
    /// 1 if the hinge points to +Z as it bends, like a knee; -1 for an elbow.
    facing: f32,
}

/// The rotation of a bone that points along `direction` with its X on `hinge`. Both are unit, and square.
#[inline]
pub(crate) fn frame(direction: Vec3, hinge: Vec3) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(hinge, -direction, direction.cross(hinge)))
}

/// `rotation`, then about its own X by the angle with this cosine, in the sense of `sign`.
#[inline]
fn pitched(rotation: Quat, cosine: f32, sign: f32) -> Quat {
    let half = 0.5 * cosine.clamp(-1.0, 1.0);
    let (sin, cos) = (sign * (0.5 - half).sqrt(), (0.5 + half).sqrt());
    let [x, y, z, w] = rotation.to_array();
    Quat::from_xyzw(x * cos + w * sin, y * cos + z * sin, z * cos - y * sin, w * cos - x * sin)
}

impl TwoBone {
    /// `tightest` is the least angle between the bones.
    pub(crate) fn new([upper, lower]: [f32; 2], tightest: f32, facing: f32) -> Self {
        let folded = (upper * upper + lower * lower - 2.0 * upper * lower * libm::cosf(tightest)).sqrt();
        Self { upper, lower, folded, facing }
    }

    pub(crate) fn length(&self) -> f32 {
        self.upper + self.lower
    }

    pub(crate) fn upper(&self) -> f32 {
        self.upper
    }

    /// How far the end gets towards a target at `distance`.
    ///
    /// The hinge's angle goes as the square root of the slack, so it would snap straight. Over the last
    /// `softness` of the length, and as far again beyond, the slack shrinks as a square: the angle is then linear.
    #[inline]
    fn span(&self, distance: f32, softness: f32) -> f32 {
        let (length, zone) = (STRAIGHT * self.length(), softness * self.length());
        if distance <= length - zone {
            return distance.max(self.folded);
        }
        let left = (length + zone - distance).max(0.0);
        length - left * left / (4.0 * zone).max(f32::MIN_POSITIVE)
    }

    /// The bones' rotations that put the end at `target` from the root, with the hinge pointing towards `pole`.
    #[inline]
    pub(crate) fn solve(&self, target: Vec3, pole: Vec3, softness: f32) -> [Quat; 2] {
        let (direction, distance) = target.normalize_and_length();
        let hinge = (pole.cross(direction) * self.facing).try_normalize();
        let line = frame(direction, hinge.unwrap_or_else(|| direction.any_orthonormal_vector()));
        let span = self.span(distance, softness);
        // The distance along the line from the root to the foot of the hinge.
        let foot = 0.5 * (span + (self.upper * self.upper - self.lower * self.lower) / span);
        [pitched(line, foot / self.upper, -self.facing), pitched(line, (span - foot) / self.lower, self.facing)]
    }

    /// The rotations of bones that point along two unit directions.
    pub(crate) fn point(&self, upper: Vec3, lower: Vec3) -> [Quat; 2] {
        // A straight limb has no plane of its own, so it keeps the hinge that it had when hanging.
        let hanging = Quat::from_rotation_arc(Vec3::NEG_Y, upper) * Vec3::X;
        let hinge = upper.cross(lower) * self.facing + hanging * 0.02;
        [upper, lower]
            .map(|along| frame(along, hinge.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn leg() -> TwoBone {
        TwoBone::new([0.45, 0.4], 0.5, 1.0)
    }

    fn joints([upper, lower]: [Quat; 2]) -> (Vec3, Vec3) {
        let knee = upper * Vec3::NEG_Y * 0.45;
        (knee, knee + lower * Vec3::NEG_Y * 0.4)
    }

    #[test]
    fn the_end_meets_the_target_and_the_hinge_faces_the_pole() {
        for step in 0..500 {
            let turn = Quat::from_euler(glam::EulerRot::YXZ, step as f32 * 0.7, step as f32 * 1.3, step as f32 * 0.1);
            let target = turn * Vec3::NEG_Y * (0.25 + 0.001 * step as f32);
            let rotations = leg().solve(target, turn * Vec3::Z, 0.03);
            let (knee, end) = joints(rotations);
            assert!(end.distance(target) < 1e-5);
            assert!(knee.dot(turn * Vec3::Z) > 0.1 && knee.dot(turn * Vec3::X).abs() < 1e-5);
            assert!((rotations[0] * Vec3::X).distance(rotations[1] * Vec3::X) < 1e-5, "a hinge has one axis");
        }
    }

    #[test]
    fn a_target_out_of_reach_gives_a_straight_limb() {
        let (_, end) = joints(leg().solve(Vec3::new(0.0, 3.0, 4.0), Vec3::Y, 0.03));
        assert!(end.distance(Vec3::new(0.0, 0.6, 0.8) * 0.85) < 1e-3);
    }

    #[test]
    fn the_hinge_stops_at_its_limit_and_nothing_gives_nan() {
        for (target, pole) in [(Vec3::ZERO, Vec3::Z), (Vec3::Z * 0.01, Vec3::Z), (Vec3::Y * 0.1, Vec3::ZERO)] {
            let (knee, end) = joints(leg().solve(target, pole, 0.0));
            assert!(((-knee).angle_between(end - knee) - 0.5).abs() < 1e-3);
        }
        assert!(leg().solve(Vec3::splat(f32::MAX), Vec3::Z, 0.03).iter().all(|turn| turn.is_normalized()));
    }

    #[test]
    fn softening_keeps_the_hinge_from_snapping_straight() {
        let fastest = |softness: f32| {
            let bend = |millimetres: i32| {
                let [upper, lower] = leg().solve(Vec3::NEG_Y * millimetres as f32 / 1000.0, Vec3::Z, softness);
                upper.angle_between(lower).to_degrees()
            };
            (700..900).map(|at| (bend(at) - bend(at + 1)).abs()).fold(0.0, f32::max)
        };
        assert!(fastest(0.03) < 0.7, "{}", fastest(0.03));
        assert!(fastest(0.0) > 5.0 * fastest(0.03));
    }
}
