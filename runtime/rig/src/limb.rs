//! An arm or a leg: two bones, then a hand or foot that meets its target within the limits of the joint.

use glam::{Quat, Vec3};

use crate::Place;
use crate::two_bone::TwoBone;

/// The share of a limb's length over which it eases straight. More is gentler, and falls shorter of a far target:
/// by a quarter of this at full reach.
pub(crate) const SOFTNESS: f32 = 0.03;

/// The limits of a kind of limb, in degrees.
#[derive(Debug)]
pub(crate) struct Anatomy {
    /// The least angle at the elbow or knee.
    tightest: f32,
    facing: f32,
    /// How far the hand or foot bends from the bone above it, and twists about it.
    swing: f32,
    twist: f32,
    /// The share of that bend which is kept. A hand keeps half, as a bar can lie slantwise in a palm.
    firmness: f32,
    /// Whether the lower bone takes half of the twist, as a forearm does. That spares the skin of the wrist.
    rolls: bool,
}

pub(crate) static ARM: Anatomy =
    Anatomy { tightest: 30.0, facing: -1.0, swing: 50.0, twist: 125.0, firmness: 0.5, rolls: true };
pub(crate) static LEG: Anatomy =
    Anatomy { tightest: 28.0, facing: 1.0, swing: 45.0, twist: 45.0, firmness: 1.0, rolls: false };

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limb {
    pub(crate) bones: TwoBone,
    /// The palm or sole, in the frame of the hand or foot.
    pub(crate) tip: Vec3,
    /// The sine and cosine of half of each limit, which compare with a quaternion's parts.
    swing: (f32, f32),
    twist: (f32, f32),
    anatomy: &'static Anatomy,
}

/// The part of `turn` that is about Y, the short way round.
#[inline]
pub(crate) fn twist_of(turn: Quat) -> Quat {
    let size = (turn.y * turn.y + turn.w * turn.w).sqrt();
    if size < 1e-6 {
        return Quat::IDENTITY;
    }
    let scale = (1.0 / size).copysign(turn.w);
    Quat::from_xyzw(0.0, turn.y * scale, 0.0, turn.w * scale)
}

/// About `share` of `turn`, and exactly that at 0, a half and 1. Its `w` must not be negative.
#[inline]
pub(crate) fn part(turn: Quat, share: f32) -> Quat {
    Quat::from_xyzw(turn.x * share, turn.y * share, turn.z * share, turn.w * share + 1.0 - share).normalize()
}

#[inline]
fn limited(turn: Quat, (sin, cos): (f32, f32)) -> Quat {
    if turn.w >= cos {
        return turn;
    }
    let axis = turn.xyz().normalize_or(Vec3::X) * sin;
    Quat::from_xyzw(axis.x, axis.y, axis.z, cos)
}

impl Limb {
    pub(crate) fn new(lengths: [f32; 2], tip: Vec3, anatomy: &'static Anatomy) -> Self {
        let half = |degrees: f32| libm::sincosf(degrees.to_radians() / 2.0);
        let bones = TwoBone::new(lengths, anatomy.tightest.to_radians(), anatomy.facing);
        Self { bones, tip, swing: half(anatomy.swing), twist: half(anatomy.twist), anatomy }
    }

    pub(crate) fn length(&self) -> f32 {
        self.bones.length()
    }

    /// Where the wrist or ankle is when the tip is at `target`.
    #[inline]
    pub(crate) fn end_for(&self, target: Place) -> Vec3 {
        target.point(-self.tip)
    }

    /// The three rotations that put the tip on `target`, turned as like it as the wrist or ankle allows.
    /// `end` is [`Self::end_for`] that target.
    #[inline]
    pub(crate) fn reach(&self, root: Vec3, target: Place, end: Vec3, pole: Vec3) -> [Quat; 3] {
        let [upper, lower] = self.bones.solve(end - root, pole, SOFTNESS);
        let bend = lower.conjugate() * target.rotation;
        let bend = if bend.w < 0.0 { -bend } else { bend };
        // A turn within the lesser limit breaks neither.
        if self.anatomy.firmness == 1.0 && bend.w >= self.swing.1.max(self.twist.1) {
            return [upper, lower, target.rotation];
        }
        // The end's rotation is settled first and the limb then solved again, so the tip still lands exactly.
        let twist = twist_of(bend);
        let swing = limited(part(bend * twist.conjugate(), self.anatomy.firmness), self.swing);
        let twist = limited(twist, self.twist);
        let rotation = lower * swing * twist;
        let [upper, lower] = self.bones.solve(self.end_for(Place { rotation, ..target }) - root, pole, SOFTNESS);
        [upper, if self.anatomy.rolls { lower * part(twist, 0.5) } else { lower }, rotation]
    }
}
