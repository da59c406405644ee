//! Takes out the zeros that a receiver logs while it does not know where it is.

use glam::DVec2;

use crate::track::survey::Waypoint;

/// A log that otherwise keeps this many metres from sea level was never there.
const CLEAR_OF_THE_SEA: f64 = 20.0;

/// `points` are in degrees.
pub(in crate::track::import) fn drop_zeros(points: &mut Vec<Waypoint>, notes: &mut Vec<String>) {
    let count = points.len();
    points.retain(|point| point.at != DVec2::ZERO);
    if points.len() < count {
        notes.push(format!("left out {} of {count} points, at latitude and longitude 0", count - points.len()));
    }
    let is_zero = |point: &Waypoint| point.height == Some(0.0);
    let lowest = points.iter().filter_map(|point| point.height).map(f64::abs).filter(|&up| up > 0.0).reduce(f64::min);
    if lowest.is_some_and(|lowest| lowest > CLEAR_OF_THE_SEA) && points.iter().any(is_zero) {
        points.iter_mut().filter(|point| is_zero(point)).for_each(|point| point.height = None);
        notes.push("took heights of exactly 0 to be missing".to_owned());
    }
}
