//! The spectral lines of a whole recording, against its tracked pitch. An engine repeats once a cycle, so its lines are
//! that far apart, and those at multiples of its cylinders stand out.

use super::window::{Planner, Window};
use super::{RATE, Track, between, quantile};
use crate::spectrum::decibels;

/// Periods of the pitch in a window, which parts lines a twenty-fourth of it apart.
const PERIODS: usize = 120;
const PADDING: usize = 2;
/// A line stands at least this many decibels above what is beside it.
const CLEAR: f64 = 6.0;
/// The mean height in decibels of the lines of the plainest spacing, if there is any finer than the pitch.
const PLAIN: f64 = 2.2;
/// The lines that are compared with their neighbours.
const COMPARED: usize = 48;
/// The lines of a cycle that a pitch may be. Other spacings come of a recording that repeats a short loop.
const PARTS: [usize; 14] = [2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20, 24];
/// The cycle rate of a four-stroke at 400 RPM.
const SLOWEST: f64 = 400.0 / 120.0;

pub(crate) struct Lines {
    /// In decibels.
    levels: Vec<f64>,
    /// From one harmonic of the pitch to the next.
    bins: f64,
    /// How many lines there are from one harmonic of the pitch to the next.
    pub(crate) to_a_pitch: usize,
}

fn share_a_factor(a: usize, b: usize) -> bool {
    (2..=a.min(b)).any(|factor| a.is_multiple_of(factor) && b.is_multiple_of(factor))
}

impl Lines {
    pub(crate) fn new(samples: &[f32], pitch: &Track) -> Self {
        let whole = pitch.periods_by(f64::MAX);
        // Half the recording at the most, so that the noise between the lines is averaged.
        let periods = ((whole / 2.0) as usize).clamp(8, PERIODS) / 4 * 4;
        let (mut planner, mut sum, mut windows) = (Planner::new(), vec![0.0; 64 * periods * PADDING], 0.0_f64);
        for start in (0..=(whole as usize).saturating_sub(periods)).step_by(periods / 4) {
            let power = Window::padded(pitch, start as f64, periods, RATE, PADDING, &mut planner).power(samples);
            sum.iter_mut().zip(power).for_each(|(sum, power)| *sum += power);
            windows += 0.5;
        }
        let floor = sum.iter().copied().fold(1e-30, f64::max) * 1e-6;
        let levels = sum.iter().map(|power| decibels(1.0 + power / floor)).collect();
        let mut lines = Self { levels, bins: (periods * PADDING) as f64, to_a_pitch: 1 };
        // How far a spacing's own lines, those of no coarser one, stand out, if they are surely there.
        let evidence = |parts: usize| {
            let own = (1..=(3 * parts).max(24)).filter(|line| !share_a_factor(*line, parts));
            let heights: Vec<f64> = own.map(|line| lines.height(line, parts).clamp(-CLEAR, 2.0 * CLEAR)).collect();
            // One window's noise has a deviation of 5.6 dB.
            let doubt = 3.0 * 5.6 / (windows.max(1.0) * heights.len() as f64).sqrt();
            let mean = heights.iter().sum::<f64>() / heights.len() as f64;
            (mean > doubt.max(1.5) && quantile(heights, 0.35) > 0.0).then_some((parts, mean))
        };
        let most = (periods / 4).min((pitch.range()[0] / SLOWEST) as usize);
        let there: Vec<(usize, f64)> = PARTS.into_iter().filter(|parts| *parts <= most).filter_map(evidence).collect();
        // A spacing that does not include the plainest has only borrowed some of its lines.
        if let Some((plainest, _)) = there.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 > PLAIN) {
            lines.to_a_pitch = there.iter().map(|it| it.0).rfind(|parts| parts.is_multiple_of(*plainest)).unwrap_or(1);
        }
        lines
    }

    fn level(&self, line: f64, parts: usize) -> f64 {
        between(&self.levels, line * self.bins / parts as f64)
    }

    /// Above the two places midway to its neighbours.
    fn height(&self, line: usize, parts: usize) -> f64 {
        let level = |offset: f64| self.level(line as f64 + offset, parts);
        level(0.0) - level(-0.5).midpoint(level(0.5))
    }

    /// How many lines stand clear of the noise.
    pub(crate) fn count(&self) -> usize {
        (1..=COMPARED).filter(|line| self.height(*line, self.to_a_pitch) > CLEAR).count()
    }

    /// The decibels by which the `nth` line and its first harmonics stand above their neighbours. It is about 8 for a
    /// rough engine of so many cylinders, 25 for a smooth one, and 0 for any other.
    pub(crate) fn prominence(&self, nth: usize) -> f64 {
        let level = |line: usize| self.level(line as f64, self.to_a_pitch);
        let above = |line: usize| level(line) - level(line - 1).midpoint(level(line + 1));
        (1..).zip([0.5, 0.3, 0.2]).map(|(harmonic, weight)| weight * above(harmonic * nth)).sum()
    }
}
