//! The body of the suit, with its belt, chest band and collar.

use glam::{Affine3A, FloatExt, Vec3};
use paddock_formats::pose::{Bone, Side};

use super::surface::{Section, Surface, fade, loft, weigh};
use super::{Drawing, Paint};

/// Of the left hip and shoulder joints.
pub(super) const HIP: Vec3 = Vec3::new(0.088, 0.915, 0.0);
pub(super) const SHOULDER: Vec3 = Vec3::new(0.178, 1.405, 0.0);

const SPINE: [(Bone, f32, f32); 6] = [
    (Bone::HIPS, 0.95, 0.0),
    (Bone::SPINE, 1.04, -0.01),
    (Bone::CHEST, 1.16, -0.015),
    (Bone::UPPER_CHEST, 1.29, -0.02),
    (Bone::NECK, 1.465, -0.015),
    (Bone::HEAD, 1.555, -0.005),
];

/// Each with the paint from there up to the next.
const BODY: [(Section, Paint); 19] = [
    ([0.825, 0.0, -0.01, -0.01], Paint::Suit),
    ([0.832, 0.06, 0.04, -0.06], Paint::Suit),
    ([0.87, 0.125, 0.068, -0.1], Paint::Suit),
    ([0.93, 0.163, 0.09, -0.116], Paint::Suit),
    ([0.99, 0.164, 0.102, -0.111], Paint::Suit),
    ([1.034, 0.154, 0.102, -0.098], Paint::Trim),
    ([1.038, 0.156, 0.106, -0.1], Paint::Trim),
    ([1.076, 0.152, 0.106, -0.097], Paint::Trim),
    ([1.08, 0.149, 0.103, -0.094], Paint::Suit),
    ([1.16, 0.156, 0.113, -0.099], Paint::Suit),
    ([1.245, 0.168, 0.124, -0.109], Paint::Trim),
    ([1.257, 0.17, 0.125, -0.11], Paint::Stripes),
    ([1.322, 0.179, 0.123, -0.114], Paint::Trim),
    ([1.334, 0.181, 0.121, -0.114], Paint::Suit),
    ([1.39, 0.196, 0.104, -0.107], Paint::Suit),
    ([1.432, 0.196, 0.079, -0.092], Paint::Suit),
    ([1.459, 0.148, 0.064, -0.081], Paint::Suit),
    ([1.481, 0.066, 0.052, -0.071], Paint::Suit),
    ([1.482, 0.0, -0.01, -0.01], Paint::Suit),
];

/// The collar, and inside it a balaclava that closes the neck when the head is hidden.
const NECK: [(Section, Paint); 7] = [
    ([1.44, 0.08, 0.07, -0.085], Paint::Suit),
    ([1.481, 0.073, 0.061, -0.08], Paint::Stripes),
    ([1.506, 0.068, 0.057, -0.076], Paint::Stripes),
    ([1.511, 0.057, 0.048, -0.067], Paint::Trim),
    ([1.53, 0.055, 0.05, -0.064], Paint::Trim),
    ([1.56, 0.05, 0.048, -0.058], Paint::Trim),
    ([1.57, 0.0, 0.0, 0.0], Paint::Trim),
];

impl Drawing {
    /// A point of the average trunk, on this one.
    pub(super) fn on_trunk(&self, point: Vec3) -> Vec3 {
        let build = &self.proportions;
        let width = build.girth.lerp(build.shoulders, fade(1.1, 1.38, point.y));
        point * Vec3::new(width, 1.0, build.girth)
    }

    pub(super) fn torso(&mut self) {
        for (bone, y, z) in SPINE {
            self.figure.joints.insert(bone, self.on_trunk(Vec3::new(0.0, y, z)));
        }
        for side in Side::BOTH {
            self.figure.joints.insert(Bone::shoulder(side), self.on_trunk(Vec3::new(0.025 * side.sign(), 1.415, 0.0)));
        }
        let (shoulders, girth) = (self.proportions.shoulders, self.proportions.girth);
        let weights = |point: Vec3| {
            let side = if point.x > 0.0 { Side::Left } else { Side::Right };
            let (out, y) = (point.x.abs(), point.y);
            let shares = [
                (Bone::upper_leg(side), 0.55 * fade(0.98, 0.84, y) * fade(0.0, 0.09 * girth, out)),
                (Bone::SPINE, fade(0.98, 1.1, y)),
                (Bone::CHEST, fade(1.1, 1.23, y)),
                (Bone::UPPER_CHEST, fade(1.22, 1.35, y)),
                (Bone::shoulder(side), fade(0.05, 0.18, out / shoulders) * fade(1.26, 1.39, y)),
                (Bone::NECK, fade(1.46, 1.53, y)),
            ];
            weigh(Bone::HIPS, &shares)
        };
        let paint_body = |row: usize, degrees: f32| match BODY[row / 2].1 {
            // The stripe down each leg starts under the arm.
            Paint::Suit if (degrees.abs() - 90.0).abs() < 11.0 && (3..10).contains(&(row / 2)) => Paint::Stripes,
            paint => paint,
        };
        let parts: [(_, &dyn Fn(usize, f32) -> Paint); 2] = [
            (loft(&BODY.map(|(section, _)| section), 2, 32, 2.5), &paint_body),
            (loft(&NECK.map(|(section, _)| section), 1, 20, 2.0), &|row, _| NECK[row].1),
        ];
        for (mut rings, paint) in parts {
            rings.iter_mut().flatten().for_each(|point| *point = self.on_trunk(*point));
            Surface { rings, place: Affine3A::IDENTITY, paint, weights: &weights }.add(&mut self.figure.shells);
        }
    }
}
