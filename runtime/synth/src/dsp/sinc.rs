//! Band-limited impulses, steps and corners at any instant between two samples, from one windowed sinc.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use crate::block::{BLOCK, Block, samples_mut};

const TAPS: usize = 32;
/// Table rows for each sample of offset. Between rows the error is below -95 dB.
const PHASES: usize = 256;
/// As a fraction of the sample rate: low enough that the window's skirt has fallen by half of it.
const CUTOFF: f64 = 0.4;

type Table = Vec<[f32; TAPS]>;

/// Row `n`, tap `k` is for the sample `k - 15 - n / PHASES` after the event.
pub(crate) struct Kernels {
    impulse: Table,
    /// What turns a naive step, or corner, into a band-limited one.
    step: Table,
    corner: Table,
}

/// The first call builds the tables, so make it away from the audio thread.
pub(crate) fn kernels() -> &'static Kernels {
    static KERNELS: LazyLock<Kernels> = LazyLock::new(Kernels::new);
    &KERNELS
}

impl Kernels {
    /// How many samples the impulse reaches to each side.
    pub(crate) const REACH: usize = TAPS / 2;

    fn new() -> Self {
        let time = |index: usize| index as f64 / PHASES as f64 - Self::REACH as f64;
        let windowed_sinc = |x: f64| {
            let cosine = |harmonic: f64| libm::cos(harmonic * PI * x / Self::REACH as f64);
            let blackman_harris = 0.35875 + 0.48829 * cosine(1.0) + 0.14128 * cosine(2.0) + 0.01168 * cosine(3.0);
            blackman_harris * if x == 0.0 { 2.0 * CUTOFF } else { libm::sin(TAU * CUTOFF * x) / (PI * x) }
        };
        let integral = |curve: &[f64]| -> Vec<f64> {
            let areas = curve.windows(2).scan(0.0, |sum, pair| {
                *sum += (pair[0] + pair[1]) / 2.0 / PHASES as f64;
                Some(*sum)
            });
            std::iter::once(0.0).chain(areas).collect()
        };
        let mut impulse: Vec<f64> = (0..=TAPS * PHASES).map(|index| windowed_sinc(time(index))).collect();
        let area = integral(&impulse)[TAPS * PHASES];
        impulse.iter_mut().for_each(|value| *value /= area);
        let step = integral(&impulse);
        let table = |curve: &[f64], naive: fn(f64) -> f64| -> Table {
            let tap = |row: usize, tap: usize| {
                let index = (tap + 1) * PHASES - row;
                (curve[index] - if tap >= Self::REACH { naive(time(index)) } else { 0.0 }) as f32
            };
            (0..=PHASES).map(|row| std::array::from_fn(|index| tap(row, index))).collect()
        };
        Self { impulse: table(&impulse, |_| 0.0), step: table(&step, |_| 1.0), corner: table(&integral(&step), |x| x) }
    }

    /// The impulse, `x` samples from its centre.
    pub(crate) fn impulse_at(&self, x: f32) -> f32 {
        let before_end = (Self::REACH as f32 - x.abs()).max(0.0) * PHASES as f32;
        let at = |index: usize| self.impulse[PHASES - index % PHASES][index / PHASES];
        let index = before_end as usize;
        at(index) + (at(index + 1) - at(index)) * (before_end - index as f32)
    }
}

/// A signal built from naive samples and band-limited events. It comes out [`Kernels::REACH`] samples late.
#[derive(Clone)]
pub(crate) struct Edges {
    kernels: &'static Kernels,
    pending: [f32; BLOCK + TAPS],
}

impl Edges {
    pub(crate) fn new() -> Self {
        Self { kernels: kernels(), pending: [0.0; BLOCK + TAPS] }
    }

    #[inline]
    pub(crate) fn add_sample(&mut self, at: usize, value: f32) {
        self.pending[at + Kernels::REACH] += value;
    }

    /// The event is `fraction` of a sample after sample `at` of this block.
    pub(crate) fn add_impulse(&mut self, at: usize, fraction: f32, area: f32) {
        self.add(&self.kernels.impulse, at, fraction, area);
    }

    pub(crate) fn add_step(&mut self, at: usize, fraction: f32, height: f32) {
        self.add(&self.kernels.step, at, fraction, height);
    }

    /// `bend` is the change of slope, per sample.
    pub(crate) fn add_corner(&mut self, at: usize, fraction: f32, bend: f32) {
        self.add(&self.kernels.corner, at, fraction, bend);
    }

    fn add(&mut self, table: &Table, at: usize, fraction: f32, size: f32) {
        if size == 0.0 {
            return;
        }
        let position = fraction.clamp(0.0, 1.0) * PHASES as f32;
        let row = (position as usize).min(PHASES - 1);
        let late = (position - row as f32) * size;
        for ((sample, a), b) in self.pending[at + 1..][..TAPS].iter_mut().zip(&table[row]).zip(&table[row + 1]) {
            *sample += a * (size - late) + b * late;
        }
    }

    pub(crate) fn finish_block(&mut self, out: &mut Block) {
        samples_mut(out).copy_from_slice(&self.pending[..BLOCK]);
        self.pending.copy_within(BLOCK.., 0);
        self.pending[TAPS..].fill(0.0);
    }
}
