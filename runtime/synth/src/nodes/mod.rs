//! What each kind of node does. Its ports are listed in [`paddock_formats::sound::NodeKind::ports`].

mod delay;
mod dynamics;
mod envelope;
mod filter;
mod noise;
mod oscillator;
mod partials;
mod player;

use paddock_formats::sound::NodeKind;

use crate::block::Block;
use crate::dsp::Tuning;
use crate::engine::Engine;
use crate::graph::{Processor, Vertex, vertex};
use crate::wiring::{Sources, Stream, Wiring};

pub(crate) fn build(wiring: &mut Wiring) -> Box<dyn Vertex> {
    match wiring.node.kind {
        NodeKind::Signal => vertex(Formula(wiring.stream("in")), wiring),
        NodeKind::Sine => vertex(oscillator::Sine::new(wiring), wiring),
        NodeKind::Saw | NodeKind::Triangle | NodeKind::Pulse => vertex(oscillator::Angular::new(wiring), wiring),
        NodeKind::Partials => vertex(partials::Partials::new(wiring), wiring),
        NodeKind::Noise | NodeKind::PinkNoise | NodeKind::BrownNoise => vertex(noise::Noise::new(wiring), wiring),
        NodeKind::Lowpass => vertex(filter::TwoPole::new(wiring, "cutoff", Tuning::lowpass), wiring),
        NodeKind::Highpass => vertex(filter::TwoPole::new(wiring, "cutoff", Tuning::highpass), wiring),
        NodeKind::Bandpass => vertex(filter::TwoPole::new(wiring, "centre", Tuning::bandpass), wiring),
        NodeKind::Ladder => vertex(filter::Ladder::new(wiring), wiring),
        NodeKind::Envelope | NodeKind::Adsr => vertex(envelope::Envelope::new(wiring), wiring),
        NodeKind::Delay => vertex(delay::Delay::new(wiring), wiring),
        NodeKind::Comb | NodeKind::Pipe => vertex(delay::Comb::new(wiring), wiring),
        NodeKind::Shaper => vertex(dynamics::Shaper::new(wiring), wiring),
        NodeKind::Compressor => vertex(dynamics::Compressor::new(wiring), wiring),
        NodeKind::Limiter => vertex(dynamics::PeakLimiter::new(wiring), wiring),
        NodeKind::Player => vertex(player::Player::new(wiring), wiring),
        NodeKind::Engine => vertex(Engine::new(wiring), wiring),
        #[allow(unreachable_patterns, reason = "the type is exhaustive beside a generator")]
        other => unreachable!("`paddock-formats` is of this version, and {other:?} is not built here"),
    }
}

#[derive(Clone)]
struct Formula(Stream);

impl Processor for Formula {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        self.0.write(sources, out);
    }
}

/// Finds the samples on which a signal rises through a half.
#[derive(Clone, Default)]
struct Edge {
    high: bool,
}

impl Edge {
    #[inline]
    fn rises(&mut self, sample: f32) -> bool {
        !std::mem::replace(&mut self.high, sample > 0.5) && self.high
    }
}
