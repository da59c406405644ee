//! Filters over evenly spaced values along a road, which wrap round a circuit and stop at an open road's ends.

use std::ops::{Add, Mul, Sub};

/// How the indices of a series join up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Series {
    pub(super) count: usize,
    pub(super) closed: bool,
}

/// A number or a vector.
pub(super) trait Linear: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f64, Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f64, Output = T>> Linear for T {}

pub(super) fn mix<T: Linear>(from: T, to: T, share: f64) -> T {
    from + (to - from) * share
}

/// Rises from 0 to 1 as `share` does, and is level at both ends.
pub(super) fn smoothstep(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl Series {
    pub(super) fn segments(self) -> usize {
        self.count - usize::from(!self.closed)
    }

    /// `index` wrapped, or held at the ends.
    pub(super) fn held(self, index: isize) -> usize {
        let count = self.count as isize;
        match index {
            _ if (0..count).contains(&index) => index as usize,
            _ if self.closed => index.rem_euclid(count) as usize,
            _ => index.clamp(0, count - 1) as usize,
        }
    }

    /// `index` wrapped, or `None` past the ends.
    pub(super) fn get(self, index: isize) -> Option<usize> {
        (self.closed || (0..self.count as isize).contains(&index)).then(|| self.held(index))
    }

    pub(super) fn shifted(self, index: usize, by: isize) -> usize {
        self.held(index as isize + by)
    }

    /// The steps from one index to another, the shorter way.
    pub(super) fn signed_steps(self, from: usize, to: usize) -> isize {
        let (steps, count) = (to as isize - from as isize, self.count as isize);
        if self.closed && 2 * steps.abs() > count { steps - steps.signum() * count } else { steps }
    }

    /// The value at any index. An open series is mirrored through its end points, which keeps a slope straight.
    pub(super) fn extended<T: Linear>(self, values: &[T], index: isize) -> T {
        let held = self.held(index);
        if self.closed || held as isize == index {
            return values[held];
        }
        values[held] * 2.0 - values[self.held(2 * held as isize - index)]
    }

    /// Near enough a Gaussian blur whose deviation is `sigma` steps, at a cost that does not depend on it.
    pub(super) fn blurred<T: Linear>(self, values: &[T], sigma: f64) -> Vec<T> {
        // Three box filters of radius r have a variance of r (r + 1).
        let radius = (((sigma * sigma + 0.25).sqrt() - 0.5).round() as isize).min(self.count as isize / 2);
        let mut values = values.to_vec();
        for _ in 0..if radius > 0 { 3 } else { 0 } {
            let at = |index: isize| self.extended(&values, index);
            let mut sum = (-radius..radius).fold(at(-radius - 1), |sum, index| sum + at(index));
            let mean = |index: isize| {
                sum = sum + (at(index + radius) - at(index - radius - 1));
                sum * (1.0 / (2 * radius + 1) as f64)
            };
            values = (0..self.count as isize).map(mean).collect();
        }
        values
    }

    /// A blur with what it took off blurred and put back (Tukey's twicing), so that corners and crests keep their size.
    pub(super) fn smoothed<T: Linear>(self, values: &[T], sigma: f64) -> Vec<T> {
        let once = self.blurred(values, sigma);
        let twice = self.blurred(&once, sigma);
        once.into_iter().zip(twice).map(|(once, twice)| once * 2.0 - twice).collect()
    }

    /// Lowers values until no two neighbours differ by more than `slope`.
    pub(super) fn erode(self, values: &mut [f64], slope: f64) {
        let lower = |before: f64, value: &mut f64| {
            if before + slope < *value {
                *value = before + slope;
            }
            *value
        };
        // A second lap carries low values across a circuit's start.
        let laps = 0..if self.closed { 2 } else { 1 };
        laps.clone().fold(f64::INFINITY, |last, _| values.iter_mut().fold(last, lower));
        laps.fold(f64::INFINITY, |last, _| values.iter_mut().rfold(last, lower));
    }

    /// Raises values until no two neighbours differ by more than `slope`.
    pub(super) fn dilate(self, values: &mut [f64], slope: f64) {
        values.iter_mut().for_each(|value| *value = -*value);
        self.erode(values, slope);
        values.iter_mut().for_each(|value| *value = -*value);
    }

    /// For each index, the steps to the nearest one for which `marked` holds.
    pub(super) fn steps_to(self, marked: impl Fn(usize) -> bool) -> Vec<f64> {
        let mut steps: Vec<f64> = (0..self.count).map(|at| if marked(at) { 0.0 } else { f64::INFINITY }).collect();
        self.erode(&mut steps, 1.0);
        steps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blur_leaves_an_open_slope_alone() {
        let slope: Vec<f64> = (0..40).map(f64::from).collect();
        let blurred = Series { count: 40, closed: false }.blurred(&slope, 5.0);
        assert!(slope.iter().zip(blurred).all(|(before, after)| (before - after).abs() < 1e-9));
    }

    #[test]
    fn distances_wrap_only_on_a_circuit() {
        assert_eq!(Series { count: 5, closed: true }.steps_to(|at| at == 0), [0.0, 1.0, 2.0, 2.0, 1.0]);
        assert_eq!(Series { count: 5, closed: false }.steps_to(|at| at == 0), [0.0, 1.0, 2.0, 3.0, 4.0]);
    }
}
