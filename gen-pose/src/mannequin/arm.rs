//! A sleeve and a glove with five jointed fingers. The palm faces -X and the thumb +Z.

use glam::{Affine3A, Quat, Vec3};
use paddock_formats::pose::{Bone, Side};

use super::surface::{Section, Surface, fade, loft, rigid, weigh};
use super::torso::SHOULDER;
use super::{Drawing, Paint, mirror};

/// From the shoulder's joint centre. de Leva (1996) has 28.2 and 26.9 cm between the centres, for men of 174 cm.
const ELBOW: f32 = -0.285;
const WRIST: f32 = -0.555;
/// From hanging. Halfway to a T, skin stretches least over the poses that a rider takes.
const SPREAD: f32 = 0.6;

const SLEEVE: [Section; 12] = [
    [0.04, 0.0, 0.0, 0.0],
    [0.033, 0.028, 0.03, -0.034],
    [0.002, 0.052, 0.056, -0.06],
    [-0.06, 0.058, 0.062, -0.064],
    [-0.135, 0.053, 0.058, -0.058],
    [-0.212, 0.047, 0.05, -0.05],
    [-0.255, 0.044, 0.043, -0.047],
    [-0.285, 0.044, 0.041, -0.049],
    [-0.315, 0.044, 0.044, -0.047],
    [-0.372, 0.043, 0.046, -0.044],
    [-0.457, 0.034, 0.038, -0.037],
    [-0.51, 0.026, 0.03, -0.03],
];

/// From the gauntlet's cuff to the knuckles, measured from the wrist, each with the paint from there to the next.
const GLOVE: [(Section, Paint); 12] = [
    ([0.082, 0.03, 0.034, -0.034], Paint::Trim),
    ([0.088, 0.04, 0.045, -0.044], Paint::Trim),
    ([0.072, 0.039, 0.044, -0.043], Paint::Gloves),
    ([0.04, 0.031, 0.037, -0.036], Paint::Gloves),
    ([0.014, 0.024, 0.032, -0.032], Paint::Trim),
    ([-0.004, 0.022, 0.031, -0.031], Paint::Gloves),
    ([-0.025, 0.021, 0.039, -0.037], Paint::Gloves),
    ([-0.055, 0.019, 0.045, -0.043], Paint::Gloves),
    ([-0.082, 0.016, 0.046, -0.044], Paint::Gloves),
    ([-0.096, 0.013, 0.044, -0.041], Paint::Gloves),
    ([-0.104, 0.007, 0.036, -0.032], Paint::Gloves),
    ([-0.105, 0.0, 0.0, 0.0], Paint::Gloves),
];

/// The first joint from the wrist, the direction, the three segments' lengths, and the radius.
type Finger = ([f32; 3], [f32; 3], [f32; 3], f32);

/// From the thumb on.
const FINGERS: [Finger; 5] = [
    ([-0.007, -0.018, 0.02], [-0.25, -0.72, 0.62], [0.042, 0.033, 0.029], 0.0135),
    ([0.0, -0.094, 0.033], [0.0, -1.0, 0.06], [0.043, 0.026, 0.024], 0.0112),
    ([0.0, -0.097, 0.011], [0.0, -1.0, 0.0], [0.046, 0.029, 0.025], 0.0114),
    ([0.0, -0.094, -0.011], [0.0, -1.0, -0.05], [0.043, 0.027, 0.024], 0.011),
    ([0.0, -0.087, -0.032], [0.0, -1.0, -0.12], [0.036, 0.022, 0.022], 0.01),
];

impl Drawing {
    pub(super) fn arm(&mut self, side: Side) {
        let (length, girth) = (self.proportions.arms, self.proportions.girth.sqrt());
        let root =
            mirror(side) * Affine3A::from_rotation_translation(Quat::from_rotation_z(SPREAD), self.on_trunk(SHOULDER));
        let place = root * Affine3A::from_scale(Vec3::new(girth, length, girth));
        let [upper, lower, hand] = crate::humanoid::arm(side);
        for (bone, y) in [(upper, 0.0), (lower, ELBOW), (hand, WRIST)] {
            self.joint(bone, place, Vec3::Y * y);
        }
        let weights = |point: Vec3| {
            let shares = [(upper, fade(0.06, -0.07, point.y)), (lower, fade(ELBOW + 0.045, ELBOW - 0.045, point.y))];
            weigh(Bone::shoulder(side), &shares)
        };
        let paint = |row: usize, degrees: f32| {
            if (degrees - 90.0).abs() < 18.0 && row >= 2 { Paint::Stripes } else { Paint::Suit }
        };
        Surface { rings: loft(&SLEEVE, 2, 20, 2.0), place, paint: &paint, weights: &weights }
            .add(&mut self.figure.shells);
        self.glove(
            side,
            root * Affine3A::from_translation(Vec3::Y * WRIST * length) * Affine3A::from_scale(Vec3::splat(girth)),
        );
    }

    fn glove(&mut self, side: Side, place: Affine3A) {
        let hand = Bone::hand(side);
        let weights = |point: Vec3| weigh(Bone::lower_arm(side), &[(hand, fade(0.045, -0.02, point.y))]);
        let paint = |row: usize, degrees: f32| match row {
            // A pad over the knuckles.
            7 | 8 if (degrees - 90.0).abs() < 50.0 => Paint::Trim,
            _ => GLOVE[row].1,
        };
        let rings = loft(&GLOVE.map(|(section, _)| section), 1, 16, 2.4);
        Surface { rings, place, paint: &paint, weights: &weights }.add(&mut self.figure.shells);

        for (bones, (start, direction, [first, second, third], radius)) in Bone::fingers(side).into_iter().zip(FINGERS)
        {
            let aim = Quat::from_rotation_arc(Vec3::NEG_Y, Vec3::from(direction).normalize());
            let place = place * Affine3A::from_rotation_translation(aim, start.into());
            let (joints, tip) = ([0.0, -first, -first - second], -first - second - third);
            bones.into_iter().zip(joints).for_each(|(bone, y)| self.joint(bone, place, Vec3::Y * y));
            // A ring to either side of each joint keeps it full as it bends.
            let profile = [
                (0.016, 0.0),
                (0.009, 1.05),
                (-0.008, 1.1),
                (joints[1] + 0.006, 1.0),
                (joints[1] - 0.006, 1.0),
                (joints[2] + 0.005, 0.92),
                (joints[2] - 0.005, 0.92),
                (tip + 0.008, 0.82),
                (tip + 0.002, 0.5),
                (tip, 0.0),
            ];
            let sections = profile.map(|(y, share)| [y, radius * share, radius * share, -radius * share]);
            let weights = |point: Vec3| match joints.iter().rposition(|&joint| point.y < joint + 0.0095) {
                Some(at) => weigh(
                    if at == 0 { hand } else { bones[at - 1] },
                    &[(bones[at], fade(0.013, -0.013, point.y - joints[at]))],
                ),
                None => rigid(hand),
            };
            Surface { rings: loft(&sections, 1, 7, 2.0), place, paint: &|_, _| Paint::Gloves, weights: &weights }
                .add(&mut self.figure.shells);
        }
    }
}
