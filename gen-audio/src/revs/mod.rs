//! An engine's speed through a recording.
//!
//! [`ridge`] follows the note's pitch, which is some unknown multiple of the engine's cycle rate. Against that pitch the
//! whole recording has one set of spectral lines, and [`lines`] finds the cycle among them. [`chirp`] then mends the
//! stretches in which the path strayed.

mod chirp;
mod lines;
mod ridge;
pub(crate) mod window;

pub(crate) use self::lines::Lines;
use self::window::{Planner, Window};

/// Seconds between the points of a track.
pub(crate) const HOP: f64 = 0.01;
/// The sample rate at which revs are tracked. The orders that stand clear of an engine's noise are under 3 kHz.
pub(crate) const RATE: u32 = 8000;

/// How often something repeats, over time.
#[derive(Clone)]
pub(crate) struct Track {
    hertz: Vec<f64>,
    /// How many periods have passed at each point.
    periods: Vec<f64>,
}

/// The value `at` a fractional index, or the nearer end's.
pub(crate) fn between(values: &[f64], at: f64) -> f64 {
    let at = at.clamp(0.0, (values.len() - 1) as f64);
    let (before, after) = (values[at as usize], values[(at as usize + 1).min(values.len() - 1)]);
    before + (after - before) * (at - (at as usize) as f64)
}

/// The value that this share of them are under.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    if values.is_empty() { 0.0 } else { between(&values, share * (values.len() - 1) as f64) }
}

/// Enough to part the lines, and for a fast engine a tenth of a second, which averages its uneven firings.
fn cycles_in_a_window(hertz: f64) -> usize {
    ((0.1 * hertz) as usize).clamp(5, 32)
}

impl Track {
    /// With a point each [`HOP`].
    pub(crate) fn new(hertz: Vec<f64>) -> Self {
        let steps = hertz.windows(2).scan(0.0, |sum, pair| {
            *sum += pair[0].midpoint(pair[1]) * HOP;
            Some(*sum)
        });
        Self { periods: std::iter::once(0.0).chain(steps).collect(), hertz }
    }

    /// The pitch of the note in `samples`, which are at [`RATE`].
    pub(crate) fn of_pitch(samples: &[f32]) -> Self {
        let rough = Self::new(ridge::follow(samples));
        // A low pitch has fewer periods in 0.4 s, and more harmonics that are heard.
        let window = |hertz: f64| {
            let periods = ((0.4 * hertz) as usize).clamp(4, 16);
            (periods, 128 / periods)
        };
        [0.06, 0.03, 0.015].iter().fold(rough, |track, span| track.smoothed(0.04).refined(samples, window, *span))
    }

    /// The track of the engine's cycle, if this pitch is `multiple` times that.
    pub(crate) fn divided(&self, samples: &[f32], multiple: f64) -> Self {
        let rough = Self::new(self.hertz.iter().map(|hertz| hertz / multiple).collect());
        let refine = |track: Self, span: &f64| {
            track.straight_at_ends().smoothed(0.03).refined(samples, |hertz| (cycles_in_a_window(hertz), 40), *span)
        };
        [0.01, 0.005].iter().fold(Self::new(chirp::mend(&rough, samples)), refine).straight_at_ends()
    }

    /// A window that reaches past an end hears only what is further in, so the ends go on from the trend beside them.
    fn straight_at_ends(mut self) -> Self {
        const PERIODS: f64 = 2.0;
        for _ in 0..2 {
            let reach = (PERIODS / self.hertz[0] / HOP) as usize + 1;
            if let Some(&further) = self.hertz.get(3 * reach).filter(|_| 8 * reach < self.hertz.len()) {
                let (last, slope) = (self.hertz[reach], (further - self.hertz[reach]) / (2 * reach) as f64);
                (0..reach).for_each(|at| self.hertz[at] = (last - slope * (reach - at) as f64).max(0.5 * last));
            }
            self.hertz.reverse();
        }
        Self::new(self.hertz)
    }

    pub(crate) fn seconds(&self) -> f64 {
        (self.hertz.len() - 1) as f64 * HOP
    }

    pub(crate) fn at(&self, time: f64) -> f64 {
        between(&self.hertz, time / HOP)
    }

    pub(crate) fn periods_by(&self, time: f64) -> f64 {
        between(&self.periods, time / HOP)
    }

    /// When so many periods have passed. Beyond its ends, it goes on as it was.
    pub(crate) fn time_of(&self, periods: f64) -> f64 {
        let after = self.periods.partition_point(|passed| *passed < periods).clamp(1, self.periods.len() - 1);
        let (from, to) = (self.periods[after - 1], self.periods[after]);
        ((after - 1) as f64 + (periods - from) / (to - from)) * HOP
    }

    /// The lowest and the highest, without the odd stray.
    pub(crate) fn range(&self) -> [f64; 2] {
        [0.03, 0.97].map(|share| quantile(self.hertz.iter().copied(), share))
    }

    /// Held to a range, so that a stretch in which nothing was heard cannot pull at its neighbours.
    pub(crate) fn within(&self, [low, high]: [f64; 2]) -> Self {
        Self::new(self.hertz.iter().map(|hertz| hertz.clamp(low, high)).collect())
    }

    /// Under a bell curve with this deviation in seconds. A steady rise is kept right to the ends.
    pub(crate) fn smoothed(&self, seconds: f64) -> Self {
        let (deviation, last) = (seconds / HOP, self.hertz.len() - 1);
        let smooth = |at: usize| {
            let reach = ((3.0 * deviation) as usize).min(at).min(last - at);
            let weight = |other: usize| libm::exp(-0.5 * libm::pow(other.abs_diff(at) as f64 / deviation, 2.0));
            let near = at - reach..=at + reach;
            near.clone().map(|other| weight(other) * self.hertz[other]).sum::<f64>() / near.map(weight).sum::<f64>()
        };
        Self::new((0..=last).map(smooth).collect())
    }

    /// Corrected by up to the share `span`, so that the harmonics fall where it says. For a rate, `window` gives the periods
    /// in a window, and the harmonics that are judged.
    fn refined(&self, samples: &[f32], window: fn(f64) -> (usize, usize), span: f64) -> Self {
        const PADDING: usize = 4;
        const STEPS: i32 = 40;
        let mut planner = Planner::new();
        let mut correction = |time: f64| {
            let (periods, lines) = window(self.at(time));
            let start = self.periods_by(time) - periods as f64 / 2.0;
            let window = Window::padded(self, start, periods, RATE, PADDING, &mut planner);
            let heights: Vec<f64> = window.power(samples).iter().map(|power| power.sqrt()).collect();
            let lines = lines.min((0.4 * f64::from(RATE) / window.hertz) as usize).max(1);
            // A high line says more of the pitch than a low one of the same height.
            let height = |ratio: f64, line: usize| {
                between(&heights, ratio * (line * periods * PADDING) as f64) * (line as f64).sqrt()
            };
            let ratios = (-STEPS..=STEPS).map(|step| 1.0 + span * f64::from(step) / f64::from(STEPS));
            let scored = ratios.map(|ratio| ((1..=lines).map(|line| height(ratio, line)).sum::<f64>(), ratio));
            scored.fold((0.0, 1.0), |best, next| if next.0 > best.0 { next } else { best }).1
        };
        let corrections: Vec<f64> = (0..self.hertz.len() / 2 + 1).map(|at| correction(2.0 * HOP * at as f64)).collect();
        let corrected = self.hertz.iter().enumerate().map(|(at, hertz)| hertz * between(&corrections, at as f64 / 2.0));
        Self::new(corrected.collect())
    }
}
