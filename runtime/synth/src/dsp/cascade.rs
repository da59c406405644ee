//! Up to eight fixed two-pole filters in a row, for little more than the cost of one.
//!
//! Each has a vector lane, and works on what the one before it gave a sample earlier. So the output is seven samples
//! late.

use wide::f32x8;

use super::Tuning;
use crate::block::{Block, flush, is_silent, samples_mut};

const STAGES: usize = 8;

#[derive(Clone)]
pub(crate) struct Cascade {
    /// What the two states and the input add to each of the next states and to the output.
    weights: [[f32x8; 3]; 3],
    /// The two states, and the last output.
    state: [f32x8; 3],
}

impl Cascade {
    pub(crate) fn new(tunings: impl IntoIterator<Item = Tuning>) -> Self {
        let mut stages = [[[0.0; 3], [0.0; 3], [0.0, 0.0, 1.0]]; STAGES];
        stages.iter_mut().zip(tunings).for_each(|(stage, tuning)| *stage = tuning.state_space());
        let lanes = |row: usize, column: usize| f32x8::from_array(stages.map(|stage| stage[row][column]));
        Self { weights: [0, 1, 2].map(|row| [0, 1, 2].map(|column| lanes(row, column))), state: [f32x8::ZERO; 3] }
    }

    /// An inverse Chebyshev low-pass. It is flat to four fifths of `edge`, a fraction of the sample rate, and 90 dB down
    /// from there on.
    pub(crate) fn steep_lowpass(edge: f32) -> Self {
        let spread = libm::asinhf(libm::exp10f(90.0 / 20.0)) / (2 * STAGES) as f32;
        Self::new((0..STAGES).rev().map(|stage| {
            let (sine, cosine) = libm::sincosf((2 * stage + 1) as f32 * std::f32::consts::PI / (4 * STAGES) as f32);
            let real = libm::sinhf(spread) * sine;
            let radius = libm::hypotf(real, libm::coshf(spread) * cosine);
            let (damping, notch) = (2.0 * real / radius, cosine * cosine / (radius * radius));
            Tuning { g: Tuning::lowpass(edge, 1.0).g / radius, damping, mix: [notch, -damping * notch, 1.0 - notch] }
        }))
    }

    pub(crate) fn process(&mut self, block: &mut Block) {
        if self.state == [f32x8::ZERO; 3] && is_silent(block) {
            return;
        }
        let ([to_first, to_second, to_output], mut state) = (self.weights, self.state);
        for sample in samples_mut(block) {
            let [a, b, c, d, e, f, g, _] = state[2].to_array();
            let input = f32x8::from_array([*sample, a, b, c, d, e, f, g]);
            let sum = |by: [f32x8; 3]| (by[0] * state[0] + by[1] * state[1]) + by[2] * input;
            state = [sum(to_first), sum(to_second), sum(to_output)];
            *sample = state[2].to_array()[STAGES - 1];
        }
        self.state = state.map(|lanes| f32x8::from_array(lanes.to_array().map(flush)));
    }
}
