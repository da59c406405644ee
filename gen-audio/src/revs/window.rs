//! A stretch of sound, sampled evenly by crank angle, so that its orders are sharp however the revs change.

use std::f64::consts::TAU;
use std::sync::Arc;

use realfft::{RealFftPlanner, RealToComplex};

use super::Track;

pub(crate) type Planner = RealFftPlanner<f64>;

pub(crate) struct Window {
    /// For each angle: the sample before it, how far past that it is, and its weight under a Hann window.
    taps: Vec<(u32, f32, f32)>,
    periods: usize,
    fft: Arc<dyn RealToComplex<f64>>,
    /// The track's mean over it.
    pub(crate) hertz: f64,
}

impl Window {
    /// So many `periods` of `track` from `start`, in a sound at `rate`.
    pub(crate) fn new(track: &Track, start: f64, periods: usize, rate: u32, planner: &mut Planner) -> Self {
        Self::padded(track, start, periods, rate, 1, planner)
    }

    pub(super) fn padded(
        track: &Track,
        start: f64,
        periods: usize,
        rate: u32,
        padding: usize,
        planner: &mut Planner,
    ) -> Self {
        let (rate, end) = (f64::from(rate), start + periods as f64);
        let hertz = periods as f64 / (track.time_of(end) - track.time_of(start));
        // A power of two, or three quarters of one, and no fewer than there are samples.
        let angles = ((rate / hertz) as usize).max(8).next_power_of_two();
        let angles = if (angles / 4 * 3) as f64 >= rate / hertz { angles / 4 * 3 } else { angles };
        let count = periods * angles;
        let tap = |at: usize| {
            let position = track.time_of(start + at as f64 / angles as f64) * rate;
            let hann = (1.0 - libm::cos(TAU * at as f64 / count as f64)) / count as f64;
            // What is before the start wraps round to past the end, where there is silence too.
            (libm::floor(position) as i64 as u32, (position - libm::floor(position)) as f32, hann as f32)
        };
        Self { taps: (0..count).map(tap).collect(), periods, fft: planner.plan_fft_forward(count * padding), hertz }
    }

    /// On a Catmull-Rom curve through the samples.
    fn values(&self, samples: &[f32]) -> impl Iterator<Item = f32> {
        self.taps.iter().map(move |(before, t, _)| {
            let around = samples.get(before.wrapping_sub(1) as usize..).and_then(<[f32]>::first_chunk);
            around.map_or(0.0, |[a, b, c, d]| {
                b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
            })
        })
    }

    /// By frequency. With no padding, there are as many bins between two harmonics as it has periods.
    pub(crate) fn power(&self, samples: &[f32]) -> Vec<f64> {
        let (mut windowed, mut bins) = (self.fft.make_input_vec(), self.fft.make_output_vec());
        for ((slot, value), (.., weight)) in windowed.iter_mut().zip(self.values(samples)).zip(&self.taps) {
            *slot = f64::from(value * weight);
        }
        self.fft.process(&mut windowed, &mut bins).expect("the buffers are of the FFT's size");
        bins.iter().map(|bin| bin.norm_sqr()).collect()
    }

    /// The deviation of the level from period to period over its mean, and the highest square over the mean square.
    pub(crate) fn unsteadiness_and_crest(&self, samples: &[f32]) -> [f64; 2] {
        let values: Vec<f32> = self.values(samples).collect();
        let level = |period: &[f32]| f64::from(period.iter().map(|value| value * value).sum::<f32>()).sqrt();
        let levels: Vec<f64> = values.chunks(values.len() / self.periods).map(level).collect();
        let mean = levels.iter().sum::<f64>() / levels.len() as f64;
        let variance = levels.iter().map(|level| (level - mean) * (level - mean)).sum::<f64>() / levels.len() as f64;
        let peak = f64::from(values.iter().fold(0.0_f32, |peak, value| peak.max(value * value)));
        let power = levels.iter().map(|level| level * level).sum::<f64>() / values.len() as f64;
        [variance.sqrt() / mean.max(1e-12), peak / power.max(1e-24)]
    }
}
