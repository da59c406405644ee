//! Nodes whose gain depends on their input's level.

use crate::block::{BLOCK, Block, Glide, flush, multiply};
use crate::dsp::{Limiter, Saturator, SlowMean, approach};
use crate::graph::Processor;
use crate::wiring::{Control, Sources, Stream, Wiring};

/// A shaper runs at this many hertz, and as many again for each unit of drive. That keeps the aliases of a full-scale
/// tone under -70 dB.
const SHAPER_RATE: f32 = 40_000.0;
const MOST_OVERSAMPLING: f32 = 16.0;

#[derive(Clone)]
pub(super) struct Shaper {
    input: Stream,
    drive: (Control, Glide),
    saturator: Saturator,
}

impl Shaper {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let drive = wiring.control("drive");
        let factor = ((drive.highest() + 1.0) * SHAPER_RATE / wiring.rate).min(MOST_OVERSAMPLING);
        let saturator = Saturator::new((factor.ceil() as usize).next_power_of_two());
        Self { input: wiring.stream("in"), drive: (drive, Glide::default()), saturator }
    }
}

impl Processor for Shaper {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        *out = *self.input.block(sources);
        self.drive.1.ramp(self.drive.0.value(sources)).scale(out);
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
    /// The last attack or release time, and the share of the way that it covers in a block.
    pace: [f32; 2],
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
            pace: [-1.0, 0.0],
            reduction: 0.0,
            gain: Glide::default(),
        }
    }
}

impl Processor for Compressor {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let input = self.input.block(sources);
        out.iter_mut().zip(input).for_each(|(square, lanes)| *square = *lanes * *lanes);
        let level = 10.0 * libm::log10f(self.detector.process(out).max(1e-12));
        let wanted = (level - self.threshold.value(sources)).max(0.0) * (1.0 - 1.0 / self.ratio.value(sources));
        let time = if wanted > self.reduction { &self.attack } else { &self.release }.value(sources);
        if self.pace[0] != time {
            self.pace = [time, approach(time, self.blocks_a_second)];
        }
        self.reduction = flush(self.reduction + (wanted - self.reduction) * self.pace[1]);
        *out = self.gain.to(amplitude(-self.reduction));
        multiply(out, input);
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
