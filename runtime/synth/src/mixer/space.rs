//! What a listener hears of a sound somewhere else: how loud in each ear, how dull, and at what pitch.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Reverb;
use crate::SPEED_OF_SOUND;

/// In a closed cabin all is this much quieter, and cut off above this many hertz.
const CABIN_GAIN: f32 = 0.65;
const CABIN_CUTOFF: f32 = 1000.0;
/// Air halves the cutoff, from 20 kHz, in this many metres.
const AIR: f32 = 70.0;
/// Even from the side, the far ear hears something.
const WIDEST_PAN: f32 = 0.8;

/// Faces +Z, with +X to its left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listener {
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    pub in_cabin: bool,
    pub reverb: Reverb,
}

/// Where a sound is, and how it moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub position: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Copy)]
pub(super) struct Hearing {
    /// Left and right.
    pub(super) gains: [f32; 2],
    pub(super) cutoff: f32,
    pub(super) pitch: f32,
}

impl Hearing {
    pub(super) fn new(listener: &Listener, place: &Place, radius: f32, volume: f32) -> Self {
        let offset = place.position - listener.position;
        let distance = offset.length();
        // A sound within arm's length is all around, and has neither a side nor an approach.
        let direction = offset / (distance * distance + 1.0).sqrt();
        let leftward = WIDEST_PAN * (listener.rotation.inverse() * direction).x.clamp(-1.0, 1.0);
        let (cabin_gain, cabin_cutoff) = if listener.in_cabin { (CABIN_GAIN, CABIN_CUTOFF) } else { (1.0, f32::MAX) };
        let gain = volume * cabin_gain * radius / distance.max(radius);
        let wave = |velocity: Vec3| SPEED_OF_SOUND + velocity.dot(direction).clamp(-150.0, 150.0);
        let hearing = Self {
            gains: [1.0 + leftward, 1.0 - leftward].map(|share| gain * (share / 2.0).sqrt()),
            cutoff: (20_000.0 / (1.0 + distance / AIR)).min(cabin_cutoff),
            pitch: wave(listener.velocity) / wave(place.velocity),
        };
        let finite = (hearing.gains[0] + hearing.cutoff + hearing.pitch).is_finite();
        if finite { hearing } else { Self { gains: [0.0; 2], cutoff: CABIN_CUTOFF, pitch: 1.0 } }
    }

    /// Moves a share of the way to `target`.
    pub(super) fn follow(&mut self, target: &Self, share: f32) {
        let follow = |value: &mut f32, target: f32| *value = crate::block::flush(*value + (target - *value) * share);
        follow(&mut self.gains[0], target.gains[0]);
        follow(&mut self.gains[1], target.gains[1]);
        follow(&mut self.cutoff, target.cutoff);
        follow(&mut self.pitch, target.pitch);
    }
}
