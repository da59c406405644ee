//! Nodes whose gain depends on their input's level.

use crate::block::{BLOCK, Block, Glide, flush, map, multiply};
use crate::dsp::{Limiter, Saturator, SlowMean, approach};
use crate::graph::Processor;
use crate::wiring::{Control, Sources, Stream, Wiring};

#[derive(Clone)]
pub(super) struct Shaper {
    input: Stream,
    drive: (Control, Glide),
    saturator: Saturator,
}

impl Shaper {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let drive = (wiring.control("drive"), Glide::default());
        Self { input: wiring.stream("in"), drive, saturator: Saturator::default() }
    }
}

impl Processor for Shaper {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        *out = *self.input.block(sources);
        multiply(out, &self.drive.1.to(self.drive.0.value(sources)));
        self.saturator.process(out);
    }
}

/// The level is the mean square through two lags of this many seconds. With less, its ripple would alias.
const DETECTOR: f32 = 0.01;

/// Feed-forward, on the RMS level, with a hard knee.
#[derive(Clone)]
pub(super) struct Compressor {
    input: Stream,
    threshold: Control,
    ratio: Control,
    attack: Control,
    release: Control,
    blocks_a_second: f32,
    detector: SlowMean,
    /// In decibels.
    reduction: f32,
    gain: Glide,
}

impl Compressor {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        Self {
            input: wiring.stream("in"),
            threshold: wiring.control("threshold"),
            ratio: wiring.control("ratio"),
            attack: wiring.control("attack"),
            release: wiring.control("release"),
            blocks_a_second: wiring.rate / BLOCK as f32,
            detector: SlowMean::new(DETECTOR, wiring.rate),
            reduction: 0.0,
            gain: Glide::default(),
        }
    }
}

impl Processor for Compressor {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        *out = *self.input.block(sources);
        let level = 10.0 * libm::log10f(self.detector.process(&map(out, |lanes| lanes * lanes)).max(1e-12));
        let wanted = (level - self.threshold.value(sources)).max(0.0) * (1.0 - 1.0 / self.ratio.value(sources));
        let time = if wanted > self.reduction { &self.attack } else { &self.release };
        self.reduction += (wanted - self.reduction) * approach(time.value(sources), self.blocks_a_second);
        self.reduction = flush(self.reduction);
        multiply(out, &self.gain.to(amplitude(-self.reduction)));
    }
}

fn amplitude(decibels: f32) -> f32 {
    libm::expf(decibels * (std::f32::consts::LN_10 / 20.0))
}

#[derive(Clone)]
pub(super) struct PeakLimiter {
    input: Stream,
    ceiling: Control,
    release: Control,
    rate: f32,
    limiter: Limiter,
}

impl PeakLimiter {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let (input, ceiling, release) = (wiring.stream("in"), wiring.control("ceiling"), wiring.control("release"));
        Self { input, ceiling, release, rate: wiring.rate, limiter: Limiter::default() }
    }
}

impl Processor for PeakLimiter {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        *out = *self.input.block(sources);
        let recovery = approach(self.release.value(sources), self.rate);
        self.limiter.process(std::slice::from_mut(out), amplitude(self.ceiling.value(sources)), recovery);
    }
}
