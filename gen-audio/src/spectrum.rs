//! Power by frequency. It is worked out in `f64`, so that the FFT's choice of code by CPU is lost in rounding.

use std::f64::consts::TAU;
use std::sync::Arc;

use realfft::{RealFftPlanner, RealToComplex};

pub(crate) struct Analyser {
    fft: Arc<dyn RealToComplex<f64>>,
    window: Vec<f64>,
    rate: f64,
}

/// Scaled so that the bins under a full-scale sine add up to one.
pub(crate) struct Spectrum {
    pub(crate) power: Vec<f64>,
    pub(crate) bins_a_hertz: f64,
}

impl Analyser {
    pub(crate) fn new(size: usize, rate: u32) -> Self {
        Self::padded(size, 1, rate)
    }

    /// With `padding` times as many bins.
    pub(crate) fn padded(size: usize, padding: usize, rate: u32) -> Self {
        let hann = (0..size).map(|at| 0.5 - 0.5 * libm::cos(TAU * at as f64 / size as f64));
        Self {
            fft: RealFftPlanner::new().plan_fft_forward(size * padding),
            window: hann.collect(),
            rate: f64::from(rate),
        }
    }

    /// Of the window centred on sample `centre`, with silence beyond the ends.
    pub(crate) fn around(&self, samples: &[f32], centre: usize) -> Spectrum {
        let size = self.window.len();
        let (lead, from) = ((size / 2).saturating_sub(centre), centre.saturating_sub(size / 2).min(samples.len()));
        let mut windowed = self.fft.make_input_vec();
        for ((slot, weight), sample) in windowed[lead..].iter_mut().zip(&self.window[lead..]).zip(&samples[from..]) {
            *slot = weight * f64::from(*sample);
        }
        let mut bins = self.fft.make_output_vec();
        self.fft.process(&mut windowed, &mut bins).expect("the buffers are of the FFT's size");
        // The mean square of a Hann window is 3/8.
        let scale = 4.0 / (0.375 * (size * windowed.len()) as f64);
        Spectrum {
            power: bins.iter().map(|bin| bin.norm_sqr() * scale).collect(),
            bins_a_hertz: windowed.len() as f64 / self.rate,
        }
    }
}

impl Spectrum {
    /// Of the bins nearest to `low` and `high` hertz and those between.
    fn bins(&self, low: f64, high: f64) -> &[f64] {
        let bin = |hertz: f64| ((hertz * self.bins_a_hertz + 0.5) as u32 as usize).min(self.power.len() - 1);
        &self.power[bin(low)..=bin(high)]
    }

    pub(crate) fn total(&self, low: f64, high: f64) -> f64 {
        self.bins(low, high).iter().sum()
    }

    pub(crate) fn strongest(&self, low: f64, high: f64) -> f64 {
        self.bins(low, high).iter().fold(0.0, |most, &power| if power > most { power } else { most })
    }
}

/// Never below -120.
pub(crate) fn decibels(power: f64) -> f64 {
    10.0 * libm::log10(power.max(1e-12))
}

/// The frequency that is a share `along` of the way up what can be heard, by pitch.
pub(crate) fn pitch(along: f64) -> f64 {
    20.0 * libm::pow(1000.0, along)
}
