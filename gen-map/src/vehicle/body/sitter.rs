//! A driver of 176 cm as a few balls, to try in a body.

use glam::{Vec2, Vec3};

/// Metres between the joint centres of the mannequin: the spine to the shoulders and to the head's middle, and a leg.
const SHOULDERS: f32 = 0.49;
const HEAD: f32 = 0.64;
const THIGH: f32 = 0.42;
const SHANK: f32 = 0.41;
/// From the ankle to the ball of the foot, to the toes and to the heel, with the sole level.
const FOOT: [Vec2; 3] = [Vec2::new(0.13, -0.085), Vec2::new(0.19, -0.05), Vec2::new(-0.03, -0.05)];
/// Degrees between the shin and the sole.
const ANKLE: f32 = 96.0;

/// In degrees, all within the ranges that drivers find comfortable.
#[derive(Clone, Copy)]
pub(super) struct Posture {
    pub recline: f32,
    /// Of the thigh, above level.
    thigh: f32,
    knee: f32,
}

/// A limb, or a part of the trunk.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub centre: Vec3,
    pub radius: f32,
    /// Whether it shows above the sides of an open car.
    pub is_upper: bool,
}

/// One way to sit, in the vehicle's frame.
#[derive(Clone, Copy)]
pub(super) struct Sitter {
    pub hips: Vec3,
    pub posture: Posture,
    /// The feet may be nearer the centre line than the hips, to pass a wheel.
    pub feet_across: f32,
}

fn towards(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

impl Posture {
    /// From a racing car's to a lorry's.
    pub(super) const ALL: [Self; 5] = [
        Self { recline: 24.0, thigh: 19.0, knee: 132.0 },
        Self { recline: 21.0, thigh: 15.0, knee: 126.0 },
        Self { recline: 17.0, thigh: 11.0, knee: 120.0 },
        Self { recline: 13.0, thigh: 6.0, knee: 113.0 },
        Self { recline: 10.0, thigh: 2.0, knee: 106.0 },
    ];

    /// Of the shin, above level.
    fn shin(self) -> f32 {
        self.thigh + self.knee - 180.0
    }

    /// Of the sole.
    pub(super) fn pitch(self) -> f32 {
        180.0 + self.shin() - ANKLE
    }
}

impl Sitter {
    /// `offset` is `[along, up]` from the hips.
    fn at(&self, offset: Vec2) -> Vec3 {
        self.hips + Vec3::new(0.0, offset.y, offset.x)
    }

    /// So far up the spine, and so far ahead of it.
    pub(super) fn spine(&self, up: f32, ahead: f32) -> Vec3 {
        self.at(towards(self.posture.recline).rotate(Vec2::new(ahead, up)))
    }

    pub(super) fn shoulders(&self) -> Vec3 {
        self.spine(SHOULDERS, 0.0)
    }

    pub(super) fn head(&self) -> Vec3 {
        self.spine(HEAD, 0.02) + Vec3::Y * 0.075
    }

    pub(super) fn eyes(&self) -> Vec3 {
        self.head() + Vec3::Z * 0.06
    }

    pub(super) fn knees(&self) -> Vec3 {
        self.at(towards(self.posture.thigh) * THIGH).with_x(self.hips.x.midpoint(self.feet_across))
    }

    /// Midway between the balls of the feet, between the toes and between the heels.
    pub(super) fn feet(&self) -> [Vec3; 3] {
        let ankle = towards(self.posture.thigh) * THIGH + towards(self.posture.shin()) * SHANK;
        FOOT.map(|point| self.at(ankle + towards(self.posture.pitch()).rotate(point)).with_x(self.feet_across))
    }

    /// Where hands hold a wheel that the model lacks.
    fn hands(&self) -> Vec3 {
        self.shoulders() + Vec3::new(0.0, -0.08, 0.51)
    }

    /// The middle of that wheel.
    pub(super) fn hub(&self) -> Vec3 {
        self.hands() - Vec3::new(0.0, 0.08, 0.03)
    }

    pub(super) fn balls(&self) -> impl Iterator<Item = Ball> {
        let [_, toes, heels] = self.feet();
        let pairs = [
            (self.head(), 0.0, 0.135, true),
            (self.spine(SHOULDERS, -0.04), 0.15, 0.08, true),
            (self.spine(0.25, -0.04), 0.0, 0.1, true),
            (self.shoulders().midpoint(self.hands()) - Vec3::Y * 0.12, 0.22, 0.05, true),
            (self.hands(), 0.15, 0.05, true),
            (self.hub() + Vec3::new(0.0, 0.16, 0.06), 0.0, 0.03, true),
            (self.hips, 0.08, 0.11, false),
            (self.knees(), 0.11, 0.07, false),
            (toes, 0.1, 0.04, false),
            (heels, 0.1, 0.04, false),
        ];
        pairs.into_iter().flat_map(|(middle, aside, radius, is_upper)| {
            let sides = [aside, -aside].into_iter().take(if aside > 0.0 { 2 } else { 1 });
            sides.map(move |side| Ball { centre: middle + Vec3::X * side, radius, is_upper })
        })
    }
}
