//! A trouser leg and a boot.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};
use paddock_formats::pose::{Bone, Side};

use super::surface::{Section, Surface, fade, loft, weigh};
use super::torso::HIP;
use super::{Drawing, Paint, mirror};

const KNEE: f32 = -0.42;
const ANKLE: f32 = -0.83;
/// The ball of the foot, from the ankle.
const BALL: Vec3 = Vec3::new(0.0, -0.06, 0.13);

const TROUSER: [Section; 15] = [
    [0.085, 0.0, 0.0, 0.0],
    [0.07, 0.045, 0.05, -0.055],
    [0.02, 0.079, 0.084, -0.094],
    [-0.06, 0.087, 0.09, -0.098],
    [-0.16, 0.083, 0.087, -0.086],
    [-0.29, 0.069, 0.073, -0.069],
    [-0.375, 0.06, 0.065, -0.057],
    [-0.42, 0.058, 0.067, -0.054],
    [-0.465, 0.056, 0.058, -0.058],
    [-0.55, 0.058, 0.053, -0.07],
    [-0.66, 0.049, 0.046, -0.055],
    [-0.715, 0.046, 0.045, -0.05],
    [-0.73, 0.041, 0.041, -0.045],
    [-0.755, 0.04, 0.041, -0.044],
    [-0.76, 0.03, 0.03, -0.03],
];

/// The boot round the ankle, measured from it.
const SHAFT: [Section; 5] = [
    [0.085, 0.034, 0.035, -0.038],
    [0.05, 0.037, 0.04, -0.042],
    [0.01, 0.039, 0.047, -0.046],
    [-0.025, 0.038, 0.064, -0.054],
    [-0.055, 0.034, 0.07, -0.054],
];

/// From heel to toe: the distance ahead of the ankle, half the width, and the heights of the top and the sole.
const FOOT: [Section; 10] = [
    [-0.066, 0.0, -0.052, -0.052],
    [-0.062, 0.021, -0.026, -0.08],
    [-0.042, 0.035, 0.0, -0.085],
    [0.0, 0.04, 0.018, -0.085],
    [0.05, 0.042, 0.004, -0.085],
    [0.1, 0.047, -0.022, -0.085],
    [0.135, 0.048, -0.034, -0.085],
    [0.172, 0.04, -0.041, -0.083],
    [0.196, 0.024, -0.05, -0.079],
    [0.203, 0.0, -0.065, -0.065],
];

impl Drawing {
    pub(super) fn leg(&mut self, side: Side) {
        let (length, girth) = (self.proportions.legs, self.proportions.girth);
        let root = mirror(side) * Affine3A::from_translation(self.on_trunk(HIP));
        let place = root * Affine3A::from_scale(Vec3::new(girth, length, girth));
        let [upper, lower, foot] = crate::humanoid::leg(side);
        for (bone, y) in [(upper, 0.0), (lower, KNEE), (foot, ANKLE)] {
            self.joint(bone, place, Vec3::Y * y);
        }
        let weights = |point: Vec3| {
            weigh(Bone::HIPS, &[(upper, fade(0.12, -0.05, point.y)), (lower, fade(KNEE + 0.06, KNEE - 0.06, point.y))])
        };
        let paint = |row: usize, degrees: f32| match row / 2 {
            12.. => Paint::Trim,
            _ if (degrees - 90.0).abs() < 15.0 => Paint::Stripes,
            _ => Paint::Suit,
        };
        Surface { rings: loft(&TROUSER, 2, 24, 2.0), place, paint: &paint, weights: &weights }
            .add(&mut self.figure.shells);

        let ankle = root
            * Affine3A::from_translation(Vec3::Y * ANKLE * length)
            * Affine3A::from_scale(Vec3::splat(girth.sqrt()));
        self.joint(Bone::toes(side), ankle, BALL);
        let weights = |point: Vec3| weigh(lower, &[(foot, fade(0.055, -0.015, point.y))]);
        Surface { rings: loft(&SHAFT, 1, 16, 2.0), place: ankle, paint: &|_, _| Paint::Boots, weights: &weights }
            .add(&mut self.figure.shells);
        // The foot is lofted along Y with its top to the front, and this lays it down.
        let place = ankle * Affine3A::from_rotation_x(FRAC_PI_2) * Affine3A::from_scale(Vec3::new(1.0, 1.0, -1.0));
        let weights = |point: Vec3| weigh(foot, &[(Bone::toes(side), fade(BALL.z - 0.03, BALL.z + 0.02, point.y))]);
        let paint = |_, degrees: f32| if degrees.abs() > 126.0 { Paint::Trim } else { Paint::Boots };
        Surface { rings: loft(&FOOT, 1, 20, 3.0), place, paint: &paint, weights: &weights }
            .add(&mut self.figure.shells);
    }
}
