//! A two-pole state-variable filter with trapezoidal integrators, after Andrew Simper. It is stable for any
//! positive tuning, however fast that changes.
//!
//! A recursive filter waits on its own last sample. While the tuning is steady this one takes four samples a step
//! instead: the four outputs and the next state are linear in the state and the four inputs.

use std::f32::consts::PI;

use wide::f32x4;

use crate::block::{BLOCK, Block, flush, is_silent, samples_mut};

/// A tuning that moves by more than this share in a block is followed sample by sample. Smaller steps leave
/// zipper noise under -70 dB.
const STEADY: f32 = 7e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tuning {
    /// The warped cutoff.
    pub(crate) g: f32,
    /// 1 / Q.
    pub(crate) damping: f32,
    /// How much of the input, the band-pass and the low-pass make the output.
    pub(crate) mix: [f32; 3],
}

impl Tuning {
    /// `cutoff` is a fraction of the sample rate, and is clamped below half of it.
    #[inline]
    pub(crate) fn lowpass(cutoff: f32, q: f32) -> Self {
        // A Padé approximant of the tangent, which puts the cutoff within 0.01%.
        let x = PI * cutoff.clamp(1e-6, 0.49);
        let g = x * (945.0 + x * x * (x * x - 105.0)) / (945.0 + x * x * (15.0 * x * x - 420.0));
        Self { g, damping: 1.0 / q, mix: [0.0, 0.0, 1.0] }
    }

    pub(crate) fn highpass(cutoff: f32, q: f32) -> Self {
        Self { mix: [1.0, -1.0 / q, -1.0], ..Self::lowpass(cutoff, q) }
    }

    /// With a gain of one at the centre.
    pub(crate) fn bandpass(centre: f32, q: f32) -> Self {
        Self { mix: [0.0, 1.0 / q, 0.0], ..Self::lowpass(centre, q) }
    }

    fn numbers(&self) -> [f32; 5] {
        [self.g, self.damping, self.mix[0], self.mix[1], self.mix[2]]
    }
}

/// One sample, of one filter or of several in lanes. Returns the output.
#[inline(always)]
fn tick<T>([g, damping, dry, band, low]: [f32; 5], state: &mut [T; 2], input: T) -> T
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let a = 1.0 / (1.0 + g * (g + damping));
    let error = input - state[1];
    let bandpass = state[0] * a + error * (g * a);
    let lowpass = (state[1] + state[0] * (g * a)) + error * (g * g * a);
    *state = [bandpass + bandpass - state[0], lowpass + lowpass - state[1]];
    input * dry + bandpass * band + lowpass * low
}

/// What each of the two states and four inputs adds to the four outputs, and to the state after them.
#[derive(Clone)]
struct FourSteps {
    output: [f32x4; 6],
    state: [f32x4; 6],
}

impl FourSteps {
    fn new(tuning: &Tuning) -> Self {
        // Three experiments in three lanes: each state set to one, and an impulse.
        let mut state = [f32x4::from_array([1.0, 0.0, 0.0, 0.0]), f32x4::from_array([0.0, 1.0, 0.0, 0.0])];
        let (mut outputs, mut states) = ([f32x4::ZERO; 4], [[[0.0; 4]; 2]; 4]);
        for step in 0..4 {
            let input = if step == 0 { f32x4::from_array([0.0, 0.0, 1.0, 0.0]) } else { f32x4::ZERO };
            outputs[step] = tick(tuning.numbers(), &mut state, input);
            states[step] = [state[0].to_array(), state[1].to_array()];
        }
        let [first, second, impulse, _] = f32x4::transpose(outputs);
        let [a, b, c, _] = impulse.to_array();
        let after =
            |step: usize, lane: usize| f32x4::from_array([states[step][0][lane], states[step][1][lane], 0.0, 0.0]);
        Self {
            output: [first, second, impulse, [0.0, a, b, c].into(), [0.0, 0.0, a, b].into(), [0.0, 0.0, 0.0, a].into()],
            state: [after(3, 0), after(3, 1), after(3, 2), after(2, 2), after(1, 2), after(0, 2)],
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Svf {
    state: [f32; 2],
    tuning: Option<Tuning>,
    /// For `tuning`, once it has been needed.
    steps: Option<FourSteps>,
}

impl Svf {
    pub(crate) fn process(&mut self, tuning: Tuning, block: &mut Block) {
        let (from, to) = (self.tuning.get_or_insert(tuning).numbers(), tuning.numbers());
        let within = |share: f32| from.iter().zip(to).all(|(from, to)| (to - from).abs() <= share * to.abs());
        // The smallest changes are saved up, as working out the four steps costs as much as taking them.
        if !within(STEADY / 2.0) {
            (self.tuning, self.steps) = (Some(tuning), None);
        }
        if self.state == [0.0; 2] && is_silent(block) {
            return;
        }
        if self.steps.is_some() || within(STEADY) {
            self.run_steady(block);
        } else {
            self.run_gliding(from, to, block);
        }
        self.state = [flush(self.state[0]), flush(self.state[1])];
    }

    fn run_steady(&mut self, block: &mut Block) {
        let Some(tuning) = &self.tuning else { return };
        let FourSteps { output, state: next } = self.steps.get_or_insert_with(|| FourSteps::new(tuning));
        let mut state = f32x4::from_array([self.state[0], self.state[1], 0.0, 0.0]);
        for lanes in bytemuck::cast_mut::<_, [f32x4; BLOCK / 4]>(block) {
            let ([a, b, c, d], [first, second, ..]) = (lanes.to_array(), state.to_array());
            let sum = |by: &[f32x4; 6]| {
                (((by[2] * a + by[3] * b) + (by[4] * c + by[5] * d)) + by[0] * first) + by[1] * second
            };
            (*lanes, state) = (sum(output), sum(next));
        }
        let [first, second, ..] = state.to_array();
        self.state = [first, second];
    }

    fn run_gliding(&mut self, from: [f32; 5], to: [f32; 5], block: &mut Block) {
        let mut state = self.state;
        for (at, sample) in samples_mut(block).iter_mut().enumerate() {
            let along = (at + 1) as f32 / BLOCK as f32;
            let tuning = std::array::from_fn(|index| from[index] * (1.0 - along) + to[index] * along);
            *sample = tick(tuning, &mut state, *sample);
        }
        self.state = state;
    }
}
