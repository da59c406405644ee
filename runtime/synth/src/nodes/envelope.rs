//! Envelopes that start on the very sample of their trigger. They rise in a straight line and fall exponentially.

use paddock_formats::sound::NodeKind;

use super::Edge;
use crate::block::{Block, SILENCE, exceeds, samples, samples_mut};
use crate::dsp::approach;
use crate::graph::Processor;
use crate::wiring::{Control, Sources, Stream, Wiring};

/// Time constants in a fall of 60 dB, which is what a decay or release time means.
const SIXTY_DECIBELS: f32 = 6.908;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Attack,
    /// With this many samples left.
    Hold(u32),
    Decay,
}

#[derive(Clone)]
enum Tail {
    Hold(Control),
    Sustain { level: Control, release: Control },
}

#[derive(Clone)]
pub(super) struct Envelope {
    trigger: Stream,
    attack: Control,
    decay: Control,
    tail: Tail,
    rate: f32,
    edge: Edge,
    stage: Stage,
    /// An `f32` would stall on the way through a long stage.
    level: f64,
}

impl Envelope {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let (trigger, tail) = if wiring.node.kind == NodeKind::Adsr {
            (
                wiring.stream("gate"),
                Tail::Sustain { level: wiring.control("sustain"), release: wiring.control("release") },
            )
        } else {
            (wiring.stream("trigger"), Tail::Hold(wiring.control("hold")))
        };
        let (attack, decay, rate) = (wiring.control("attack"), wiring.control("decay"), wiring.rate);
        Self { trigger, attack, decay, tail, rate, edge: Edge::default(), stage: Stage::Decay, level: 0.0 }
    }
}

impl Processor for Envelope {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let trigger = self.trigger.block(sources);
        if self.level < 1e-7 && self.stage == Stage::Decay && !exceeds(trigger, 0.5) {
            (self.level, self.edge, *out) = (0.0, Edge::default(), SILENCE);
            return;
        }
        let fall = |time: &Control| f64::from(approach(time.value(sources) / SIXTY_DECIBELS, self.rate));
        let (rise, decay) = (1.0 / f64::from(self.attack.value(sources) * self.rate).max(1.0), fall(&self.decay));
        let (hold, sustain, release) = match &self.tail {
            Tail::Hold(time) => ((time.value(sources) * self.rate) as u32, 0.0, None),
            Tail::Sustain { level, release } => (0, f64::from(level.value(sources)), Some(fall(release))),
        };
        for (out, trigger) in samples_mut(out).iter_mut().zip(samples(trigger)) {
            if self.edge.rises(*trigger) {
                self.stage = Stage::Attack;
            }
            (self.level, self.stage) = match (self.stage, release) {
                (_, Some(release)) if !self.edge.high => (self.level * (1.0 - release), Stage::Decay),
                (Stage::Attack, _) if self.level + rise < 1.0 => (self.level + rise, Stage::Attack),
                (Stage::Attack, _) => (1.0, Stage::Hold(hold)),
                (Stage::Hold(left @ 1..), _) => (1.0, Stage::Hold(left - 1)),
                _ => (self.level + (sustain - self.level) * decay, Stage::Decay),
            };
            *out = self.level as f32;
        }
        if self.level < 1e-15 {
            self.level = 0.0;
        }
    }
}
