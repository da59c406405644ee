//! Heights, widths and banking between the waypoints that give them.

use crate::track::series::{Series, mix};

/// Steeper than any circuit, and all but a few public roads.
const STEEPEST_GRADE: f64 = 0.25;
/// Heights are never averaged over more than this many metres either way.
const MOST_SMOOTHING: f64 = 200.0;

/// The value at each step of `series`, from `(distance, value)` pairs in order, or `None` if there are none.
///
/// The curve is the monotone cubic of Fritsch and Butland (1984): it has no kinks, and never overshoots.
pub(super) fn interpolated(
    series: Series,
    distance: impl Fn(usize) -> f64,
    mut given: Vec<(f64, f64)>,
) -> Option<Vec<f64>> {
    given.dedup_by(|next, kept| next.0 - kept.0 < 1e-6);
    let count = Some(given.len() as isize).filter(|&count| count > 0)?;
    let (length, step) = (distance(series.segments()), distance(1));
    let known = |index: isize| {
        let held = if series.closed { index.rem_euclid(count) } else { index.clamp(0, count - 1) };
        let (distance, value) = given[held as usize];
        let laps = if series.closed { index.div_euclid(count) } else { index - held };
        (distance + laps as f64 * length, value)
    };
    let secant = |from: isize| (known(from + 1).1 - known(from).1) / (known(from + 1).0 - known(from).0).max(1e-9);
    let slope = |index: isize| {
        let (before, after) = (secant(index - 1), secant(index));
        match known(index).0 {
            distance if !series.closed && (distance < step || distance > length - step) => before + after,
            _ if before * after > 0.0 => 2.0 * before * after / (before + after),
            _ => 0.0,
        }
    };
    let mut span = -1;
    let value = |index: usize| {
        let distance = distance(index);
        while known(span + 1).0 < distance {
            span += 1;
        }
        let ((start, from), (end, to)) = (known(span), known(span + 1));
        if from == to {
            return from;
        }
        let (run, t) = (end - start, (distance - start) / (end - start));
        let bow = (slope(span) * run - (to - from)) * (1.0 - t) - (slope(span + 1) * run - (to - from)) * t;
        from + (to - from) * t + bow * t * (1.0 - t)
    };
    Some((0..series.count).map(value).collect())
}

/// The same in straight lines, from at least one pair.
pub(super) fn bridged(series: Series, distance: impl Fn(usize) -> f64, given: &[(f64, f64)]) -> Vec<f64> {
    let (lap, first, last) = (distance(series.segments()), given[0], given[given.len() - 1]);
    let (before, after) = if series.closed { (last, first) } else { (first, last) };
    let value = |index: usize| {
        let next = given.partition_point(|known| known.0 < distance(index));
        let from = next.checked_sub(1).map_or((before.0 - lap, before.1), |known| given[known]);
        let to = given.get(next).copied().unwrap_or((after.0 + lap, after.1));
        mix(from.1, to.1, (distance(index) - from.0) / (to.0 - from.0).max(1e-9))
    };
    (0..series.count).map(value).collect()
}

/// Smooths `heights` by at least `sigma` metres, and by more until no grade is too steep and no crest or dip has
/// a radius under `crest`. Returns what it took.
pub(super) fn settle(series: Series, step: f64, crest: f64, heights: &mut Vec<f64>, mut sigma: f64) -> f64 {
    loop {
        let smooth = series.blurred(heights, sigma / step);
        let drivable = (0..series.count as isize).all(|index| {
            let [behind, here, ahead] = [-1, 0, 1].map(|by| series.extended(&smooth, index + by));
            let bend = (ahead - 2.0 * here + behind) / (step * step);
            (ahead - here).abs() <= STEEPEST_GRADE * step && bend.abs() * crest <= 1.0
        });
        if drivable || sigma >= MOST_SMOOTHING {
            *heights = smooth;
            return sigma;
        }
        sigma *= 1.5;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_heights_make_a_level_stretch_and_nothing_overshoots() {
        let given = vec![(0.0, 0.0), (30.0, 0.0), (60.0, 5.0), (70.0, 5.5)];
        let heights = interpolated(Series { count: 100, closed: true }, |index| index as f64, given).unwrap();
        assert!(heights[..=30].iter().all(|&height| height == 0.0));
        assert!(heights.iter().all(|height| (0.0..=5.5).contains(height)));
        assert_eq!(heights[60], 5.0);
    }
}
