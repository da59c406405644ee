//! For sound that has moved to a device of another rate. Its voices keep the rate that they were made for.

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler as _, SincInterpolationParameters, WindowFunction};

use super::{CHUNK, Error};

/// Taps of the filter: enough to keep aliases below what the synthesiser's own are.
const TAPS: usize = 64;

pub(super) struct Resampler {
    filter: Async<f32>,
    input: Vec<[f32; 2]>,
    output: [[f32; 2]; CHUNK],
    /// How much of `output` has been handed out.
    used: usize,
}

impl Resampler {
    pub(super) fn new(from: u32, to: u32) -> Result<Self, Error> {
        let sinc = SincInterpolationParameters::new(TAPS, WindowFunction::Blackman2);
        let filter = Async::new_sinc(f64::from(to) / f64::from(from), 1.0, &sinc, CHUNK, 2, FixedAsync::Output);
        let filter = filter.map_err(|cause| Error::Unusable(cause.to_string()))?;
        Ok(Self { input: vec![[0.0; 2]; filter.input_frames_max()], filter, output: [[0.0; 2]; CHUNK], used: CHUNK })
    }

    /// Fills `frames` with as much as it takes of what `render` gives. It does not allocate.
    pub(super) fn fill(&mut self, frames: &mut [[f32; 2]], render: &mut dyn FnMut(&mut [[f32; 2]])) {
        for frame in frames {
            if self.used == CHUNK {
                let count = self.filter.input_frames_next();
                render(&mut self.input[..count]);
                let input = InterleavedSlice::new(self.input.as_flattened(), 2, count);
                let output = InterleavedSlice::new_mut(self.output.as_flattened_mut(), 2, CHUNK);
                let (input, mut output) = input.ok().zip(output.ok()).expect("both are as long as the filter asks");
                self.filter.process_into_buffer(&input, &mut output, None).expect("as above");
                self.used = 0;
            }
            // The filter may overshoot a peak that was limited to full scale.
            *frame = self.output[self.used].map(|sample| sample.clamp(-1.0, 1.0));
            self.used += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::TAU;

    use super::*;

    #[test]
    fn a_tone_keeps_its_pitch_and_level_and_one_too_high_for_the_device_is_removed() {
        for to in [16_000, 44_100, 96_000] {
            let (mut resampler, mut done) = (Resampler::new(48_000, to).unwrap(), 0);
            let mut tones = |frames: &mut [[f32; 2]]| {
                for frame in frames {
                    *frame =
                        [1000.0, 12_000.0].map(|hertz| 0.5 * libm::sin(TAU * hertz * f64::from(done) / 48e3) as f32);
                    done += 1;
                }
            };
            let mut heard = vec![[0.0; 2]; 2 * to as usize];
            heard.chunks_mut(100).for_each(|frames| resampler.fill(frames, &mut tones));
            let second = &heard[to as usize..];
            let along = |wave: fn(f64) -> f64| -> f64 {
                let terms =
                    (0..to).zip(second).map(|(at, [left, _])| (TAU * 1e3 * f64::from(at) / f64::from(to), left));
                2.0 * terms.map(|(phase, left)| wave(phase) * f64::from(*left)).sum::<f64>() / f64::from(to)
            };
            let level = libm::hypot(along(libm::sin), along(libm::cos));
            assert!((level - 0.5).abs() < 0.005, "{level} at {to} Hz");
            let high = second.iter().map(|[_, right]| right.abs()).fold(0.0, f32::max);
            assert!(if to == 16_000 { high < 0.5 * 3e-4 } else { high > 0.45 }, "{high} at {to} Hz");
        }
    }
}
