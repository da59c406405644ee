//! What a GPS log needs that other files do not.

pub(super) mod jumps;
pub(super) mod laps;
pub(super) mod travel;
pub(super) mod unfixed;

use glam::DVec2;

use super::frame::offset;
use super::map::Way;
use crate::track::survey::path_length;

/// Metres: a second or two between fixes at racing speed.
const BETWEEN_FIXES: f64 = 110.0;
/// Of the laps that are looked at for a timing line.
const MOST_LAPS: usize = 200;

/// Joins each long line of a log to the one before, if it carries on from there. A lap timer writes one for each lap.
/// Returns where they were joined.
pub(super) fn join_laps(lines: &mut Vec<Way>) -> Vec<DVec2> {
    let (longest, mut joints) = (lines.iter().map(|line| path_length(&line.points)).fold(0.0, f64::max), Vec::new());
    lines.dedup_by(|Way { points: next, .. }, Way { points: kept, .. }| {
        let is_near = kept.last().zip(next.first()).is_some_and(|(a, b)| offset(a.at, b.at).length() < BETWEEN_FIXES);
        let carries_on = is_near && 2.0 * path_length(next) > longest;
        if carries_on {
            joints.push(next[0].at);
            kept.append(next);
        }
        carries_on
    });
    joints
}

/// The logger's start line, if most of its laps begin at one place. A watch that begins one every kilometre has none.
pub(super) fn timing_line(lap_starts: &[DVec2]) -> Option<DVec2> {
    let starts = &lap_starts[..lap_starts.len().min(MOST_LAPS)];
    let near = |at: DVec2| starts.iter().filter(move |other| offset(at, **other).length() < BETWEEN_FIXES);
    let spread = |at: DVec2| near(at).map(|other| offset(at, *other).length()).sum::<f64>();
    let agreed = starts.iter().copied().filter(|at| near(*at).count() > (starts.len() / 2).max(1));
    agreed.min_by(|a, b| spread(*a).total_cmp(&spread(*b)))
}
