//! A two-pole state-variable filter with trapezoidal integrators, after Andrew Simper. It is stable for any
//! positive tuning, however fast that changes.
//!
//! A recursive filter waits on its own last sample. While the tuning is steady this one takes four samples a step
//! instead: the four outputs and the next state are linear in the state and the four inputs.

use std::f32::consts::PI;

use wide::f32x4;

use crate::block::{BLOCK, Block, SILENCE, flush, is_silent, samples_mut};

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

    /// Lifts or cuts what is near `centre` by a factor of `gain`, and leaves the rest.
    pub(crate) fn bell(centre: f32, q: f32, gain: f32) -> Self {
        let plain = Self::lowpass(centre, q * gain.sqrt());
        Self { mix: [1.0, plain.damping * (gain - 1.0), 0.0], ..plain }
    }

    /// What the two states and the input add to each of the next states, and to the output.
    pub(super) fn state_space(&self) -> [[f32; 3]; 3] {
        let columns = [([1.0, 0.0], 0.0), ([0.0, 1.0], 0.0), ([0.0, 0.0], 1.0)].map(|(mut state, input)| {
            let output = tick(self.numbers(), &mut state, input);
            [state[0], state[1], output]
        });
        [0, 1, 2].map(|row| columns.map(|column| column[row]))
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

/// The lanes in another order: lane `n` gets lane `n ^ BY`.
#[inline(always)]
fn crossed<const BY: usize>(lanes: f32x4) -> f32x4 {
    let lanes = lanes.to_array();
    f32x4::from_array([lanes[BY], lanes[1 ^ BY], lanes[2 ^ BY], lanes[3 ^ BY]])
}

/// The weights of four steps at once. The state is held as `[first, second, first, second]`.
#[derive(Clone, Default)]
struct FourSteps {
    /// On the inputs, crossed by 0 to 3.
    input_to_output: [f32x4; 4],
    /// These are on the lanes as they are, and crossed by 1.
    input_to_state: [f32x4; 2],
    state_to_output: [f32x4; 2],
    state_to_state: [f32x4; 2],
}

impl FourSteps {
    #[inline]
    fn new(tuning: &Tuning) -> Self {
        // Three experiments in three lanes: each state set to one, and an impulse.
        let mut state = [f32x4::from_array([1.0, 0.0, 0.0, 0.0]), f32x4::from_array([0.0, 1.0, 0.0, 0.0])];
        let (mut outputs, mut states) = ([[0.0; 4]; 4], [[[0.0; 4]; 2]; 4]);
        for step in 0..4 {
            let input = if step == 0 { f32x4::from_array([0.0, 0.0, 1.0, 0.0]) } else { f32x4::ZERO };
            outputs[step] = tick(tuning.numbers(), &mut state, input).to_array();
            states[step] = [state[0].to_array(), state[1].to_array()];
        }
        let [a, b, c, d] = [outputs[0][2], outputs[1][2], outputs[2][2], outputs[3][2]];
        #[inline(always)]
        fn weights(of: impl Fn(usize, usize) -> f32) -> [f32x4; 2] {
            [[of(0, 0), of(1, 1), of(2, 2), of(3, 3)].into(), [of(0, 1), of(1, 0), of(2, 3), of(3, 2)].into()]
        }
        Self {
            input_to_output: [[a; 4].into(), [0.0, b, 0.0, b].into(), [0.0, 0.0, c, c].into(), [0.0, 0.0, b, d].into()],
            input_to_state: weights(|lane, from| states[3 - from][lane % 2][2]),
            state_to_output: weights(|lane, from| outputs[lane][from % 2]),
            state_to_state: weights(|lane, from| states[3][lane % 2][from % 2]),
        }
    }
}

/// What a filter is tuned from, such as its cutoff and its Q.
pub(crate) type Knobs = [f32; 2];

#[derive(Clone, Default)]
pub(crate) struct Svf {
    state: [f32; 2],
    knobs: Knobs,
    tuning: Option<Tuning>,
    /// For `tuning`, unless they are stale.
    steps: FourSteps,
    is_stale: bool,
}

impl Svf {
    /// In place. `tune` is called only if the `knobs` have moved.
    #[inline]
    pub(crate) fn process(&mut self, knobs: Knobs, tune: impl FnOnce(f32, f32) -> Tuning, block: &mut Block) {
        let from = self.retune(knobs, tune);
        self.run::<true>(from, &SILENCE, block);
    }

    #[inline]
    pub(crate) fn filter(
        &mut self,
        knobs: Knobs,
        tune: impl FnOnce(f32, f32) -> Tuning,
        input: &Block,
        out: &mut Block,
    ) {
        let from = self.retune(knobs, tune);
        self.run::<false>(from, input, out);
    }

    /// Gives the tuning to glide from, if it has moved too far to step.
    #[inline(always)]
    fn retune(&mut self, knobs: Knobs, tune: impl FnOnce(f32, f32) -> Tuning) -> Option<Tuning> {
        let within = |share: f32| (0..2).all(|at| (knobs[at] - self.knobs[at]).abs() <= share * knobs[at].abs());
        // The smallest changes are saved up, as working out the four steps costs as much as taking them.
        if within(STEADY / 2.0) && self.tuning.is_some() {
            return None;
        }
        let is_far = !within(STEADY);
        (self.knobs, self.is_stale) = (knobs, true);
        self.tuning.replace(tune(knobs[0], knobs[1])).filter(|_| is_far)
    }

    #[inline(always)]
    fn run<const IN_PLACE: bool>(&mut self, from: Option<Tuning>, input: &Block, out: &mut Block) {
        let is_at_rest = self.state == [0.0; 2] && is_silent(if IN_PLACE { out } else { input });
        if !IN_PLACE && (is_at_rest || from.is_some()) {
            *out = *input;
        }
        match (from, &self.tuning) {
            _ if is_at_rest => return,
            (Some(from), Some(to)) => self.run_gliding(from.numbers(), to.numbers(), out),
            _ => self.run_steady::<IN_PLACE>(input, out),
        }
        self.state = [flush(self.state[0]), flush(self.state[1])];
    }

    #[inline(never)]
    fn run_steady<const IN_PLACE: bool>(&mut self, input: &Block, out: &mut Block) {
        if let Some(tuning) = self.tuning.as_ref().filter(|_| self.is_stale) {
            (self.steps, self.is_stale) = (FourSteps::new(tuning), false);
        }
        let FourSteps { input_to_output: direct, input_to_state: fed, state_to_output: rung, state_to_state: kept } =
            &self.steps;
        let mut state = f32x4::from_array([self.state[0], self.state[1], self.state[0], self.state[1]]);
        let input = bytemuck::cast_ref::<_, [f32x4; BLOCK / 4]>(input);
        for (out, input) in bytemuck::cast_mut::<_, [f32x4; BLOCK / 4]>(out).iter_mut().zip(input) {
            let x = if IN_PLACE { *out } else { *input };
            let halves = x * fed[0] + crossed::<1>(x) * fed[1];
            let gained = halves + crossed::<2>(halves);
            *out = ((x * direct[0] + crossed::<1>(x) * direct[1])
                + (crossed::<2>(x) * direct[2] + crossed::<3>(x) * direct[3]))
                + (state * rung[0] + crossed::<1>(state) * rung[1]);
            state = (state * kept[0] + gained) + crossed::<1>(state) * kept[1];
        }
        let [first, second, ..] = state.to_array();
        self.state = [first, second];
    }

    #[inline(never)]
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
