//! Seamless loops cut from a steady sound.

use paddock_formats::sound::Sound;
use paddock_pipeline::Result;

use crate::take::Take;

/// The least time that a sound gets to settle before its loop is cut, in seconds.
const SETTLING: f64 = 1.0;
/// The end is blended into the start over this share of the loop.
const OVERLAP: usize = 8;
/// Points at which an engine cycle is compared with another's.
const ANGLES: usize = 4096;

pub(super) struct Loop {
    pub(super) samples: Vec<f32>,
    /// Whole engine cycles in it.
    pub(super) cycles: usize,
}

pub(super) fn rms(samples: &[f32]) -> f64 {
    mean_product(samples, samples).sqrt()
}

fn mean_product(a: &[f32], b: &[f32]) -> f64 {
    a.iter().zip(b).map(|(a, b)| f64::from(*a) * f64::from(*b)).sum::<f64>() / a.len().max(1) as f64
}

impl Loop {
    /// The crank is at zero when a sound starts, and so again after each loop's length. That is where this cuts.
    pub(super) fn cut(sound: &Sound, inputs: &[(&str, f32)], frames: usize, cycles: usize, rate: u32) -> Result<Self> {
        let start = frames * (SETTLING * f64::from(rate) / frames as f64).ceil() as usize;
        let overlap = frames / OVERLAP;
        let take = Take { rate, ..Take::new((start + frames + overlap) as f64 / f64::from(rate), inputs) };
        let mut samples = take.render(sound)?.split_off(start);
        let beyond = samples.split_off(frames);
        // What repeats adds in amplitude and noise in power, so the blend is scaled by how alike the two are.
        let head = &mut samples[..overlap];
        let likeness = (mean_product(head, &beyond) / (rms(head) * rms(&beyond)).max(1e-20)).max(0.0) as f32;
        for (at, (sample, beyond)) in head.iter_mut().zip(beyond).enumerate() {
            let along = at as f32 / overlap as f32;
            let new = along * along * (3.0 - 2.0 * along);
            *sample =
                (*sample * new + beyond * (1.0 - new)) / (1.0 - 2.0 * new * (1.0 - new) * (1.0 - likeness)).sqrt();
        }
        Ok(Self { samples, cycles })
    }

    /// The sound after so many engine cycles, on a Catmull-Rom curve as a game engine's resampler would give it.
    pub(super) fn at(&self, cycles: f64) -> f32 {
        let length = self.samples.len();
        let position = (cycles / self.cycles as f64).fract() * length as f64;
        let [a, b, c, d] = [length - 1, 0, 1, 2].map(|offset| self.samples[(position as usize + offset) % length]);
        let t = position.fract() as f32;
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }

    /// The mean product of two loops that are played at one speed, crank to crank.
    pub(super) fn covariance(&self, other: &Self) -> f64 {
        let mean_cycle = |each: &Self| -> Vec<f32> {
            let at = |angle: usize, cycle: usize| each.at(cycle as f64 + angle as f64 / ANGLES as f64);
            let mean = |angle| (0..each.cycles).map(|cycle| at(angle, cycle)).sum::<f32>() / each.cycles as f32;
            (0..ANGLES).map(mean).collect()
        };
        mean_product(&mean_cycle(self), &mean_cycle(other))
    }
}
