//! Two-pole filters, and the four-pole ladder.

use crate::block::Block;
use crate::dsp::{Svf, Tuning};
use crate::graph::Processor;
use crate::wiring::{Control, Sources, Stream, Wiring};

#[derive(Clone)]
pub(super) struct TwoPole {
    input: Stream,
    frequency: Control,
    q: Control,
    response: fn(f32, f32) -> Tuning,
    rate: f32,
    svf: Svf,
}

impl TwoPole {
    pub(super) fn new(wiring: &mut Wiring, frequency: &str, response: fn(f32, f32) -> Tuning) -> Self {
        let (input, frequency, q) = (wiring.stream("in"), wiring.control(frequency), wiring.control("q"));
        Self { input, frequency, q, response, rate: wiring.rate, svf: Svf::default() }
    }
}

impl Processor for TwoPole {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let tune = |frequency: f32, q: f32| (self.response)(frequency / self.rate, q);
        self.svf.filter([self.frequency.value(sources), self.q.value(sources)], tune, self.input.block(sources), out);
    }
}

/// Moog's ladder, with a gain of one below the cutoff: (1 + 4r) / ((s + 1)⁴ + 4r) for a resonance r.
///
/// Its poles are at -1 ± d ± jd, where d is the fourth root of r, so it is exactly two two-pole filters in a row.
#[derive(Clone)]
pub(super) struct Ladder {
    input: Stream,
    cutoff: Control,
    resonance: Control,
    rate: f32,
    stages: [Svf; 2],
}

impl Ladder {
    pub(super) fn new(wiring: &mut Wiring) -> Self {
        let (input, cutoff, resonance) = (wiring.stream("in"), wiring.control("cutoff"), wiring.control("resonance"));
        Self { input, cutoff, resonance, rate: wiring.rate, stages: Default::default() }
    }
}

impl Processor for Ladder {
    fn process(&mut self, sources: &Sources, out: &mut Block) {
        let (knobs, rate) = ([self.cutoff.value(sources), self.resonance.value(sources)], self.rate);
        let pair = |side: f32| {
            move |cutoff: f32, resonance: f32| {
                let (plain, spread) = (Tuning::lowpass(cutoff / rate, 0.5), resonance.sqrt().sqrt());
                let real = 1.0 + side * spread;
                let radius = (real * real + spread * spread).sqrt();
                Tuning { g: plain.g * radius, damping: 2.0 * real / radius, ..plain }
            }
        };
        self.stages[0].filter(knobs, pair(1.0), self.input.block(sources), out);
        self.stages[1].process(knobs, pair(-1.0), out);
    }
}
