//! The delay, and the comb and pipe, which are delays that feed themselves.

use std::f32::consts::TAU;

use paddock_formats::sound::NodeKind;

use crate::SPEED_OF_SOUND;
use crate::block::{BLOCK, Block, Glide};
use crate::dsp::{DelayLine, Resonator, approach};
use crate::graph::{Processor, returned};
use crate::wiring::{Control, Sources, Stream, Wiring};

#[derive(Clone)]
pub(super) struct Delay {
    input: Stream,
    time: Control,
    rate: f32,
    /// How late the input already is, in samples.
    lag: f32,
    age: Glide,
    line: DelayLine,
}

impl Delay {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let (input, lag) = match wiring.sound.feeds_back(wiring.name) {
            true => (Stream::Channel(wiring.channel(&returned(wiring.name))), BLOCK as f32),
            false => (wiring.stream("in"), 0.0),
        };
        let (time, rate) = (wiring.control("time"), wiring.rate);
        Self { input, line: DelayLine::new(time.highest() * rate), time, rate, lag, age: Glide::default() }
    }
}

impl Processor for Delay {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let ages = self.age.to((self.time.value(sources) * self.rate - self.lag).max(0.0));
        *out = *self.input.block(sources);
        self.line.process(out, &ages);
    }
}

#[derive(Clone)]
pub(super) struct Comb {
    input: Stream,
    /// A time or a length, and the samples in a round trip for each unit of it.
    size: (Control, f32),
    feedback: Control,
    damping: Control,
    rate: f32,
    resonator: Resonator,
}

impl Comb {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let rate = wiring.rate;
        let (size, feedback) = match wiring.node.kind {
            NodeKind::Pipe => ((wiring.control("length"), 2.0 * rate / SPEED_OF_SOUND), wiring.control("reflection")),
            _ => ((wiring.control("time"), rate), wiring.control("feedback")),
        };
        let resonator = Resonator::new(size.0.highest() * size.1);
        Self { input: wiring.stream("in"), size, feedback, damping: wiring.control("damping"), rate, resonator }
    }
}

impl Processor for Comb {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        *out = *self.input.block(sources);
        let brightness = approach(1.0 / (TAU * self.damping.value(sources)), self.rate);
        self.resonator.process(out, self.size.0.value(sources) * self.size.1, self.feedback.value(sources), brightness);
    }
}
