//! How much of each part of the engine reaches a listener who is ahead of the vehicle, behind it or inside.

use crate::wiring::{Control, Sources, Wiring};

/// Each is a factor on what is heard from the side.
#[derive(Clone, Copy)]
pub(super) struct Balance {
    pub(super) exhaust: f32,
    /// On the muffler's cutoff. A pipe's mouth beams its treble backwards.
    pub(super) treble: f32,
    pub(super) intake: f32,
    /// The valves and the turbo.
    pub(super) bay: f32,
}

const AHEAD: [f32; 4] = [0.5, 0.6, 1.8, 2.5];
const BEHIND: [f32; 4] = [1.15, 1.0, 0.6, 0.5];
/// The exhaust comes through the floor, and the rest through the bulkhead.
const INSIDE: [f32; 4] = [0.7, 0.45, 1.6, 1.8];

#[derive(Clone)]
pub(super) struct Bearing {
    behind: Control,
    inside: Control,
}

impl Bearing {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        Self { behind: wiring.control("behind"), inside: wiring.control("inside") }
    }

    pub(super) fn balance(&self, sources: &Sources) -> Balance {
        let (behind, inside) = (self.behind.value(sources), self.inside.value(sources));
        let end = if behind > 0.0 { BEHIND } else { AHEAD };
        let [exhaust, treble, intake, bay] = std::array::from_fn(|part| {
            let outside = 1.0 + (end[part] - 1.0) * behind.abs();
            outside + (INSIDE[part] - outside) * inside
        });
        Balance { exhaust, treble, intake, bay }
    }
}
