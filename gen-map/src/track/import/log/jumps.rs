//! Puts back the fixes that a receiver logs to one side of the road for a moment, as it does under a bridge.

use glam::DVec2;

use crate::track::survey::Waypoint;

/// A jump is longer than this many widths of the road, and than this many of the steps that lead up to it.
const LEAST_JUMP: (f64, f64) = (1.5, 4.0);
/// The pace on each side of a jump is averaged over this many steps.
const PACE_STEPS: usize = 4;
/// Ten seconds at 10 Hz.
const MOST_FIXES: usize = 100;

/// Returns how many fixes it moved. They are moved and not dropped, since they still have the shape of their corner.
pub(in crate::track::import) fn mend(points: &mut [Waypoint], width: f64) -> usize {
    let mut moved = 0;
    for first in PACE_STEPS + 1..points.len() {
        let Some((count, [out, back])) = excursion(points, first, width) else { continue };
        for (index, point) in points[first..first + count].iter_mut().enumerate() {
            point.at -= out.lerp(-back, (index as f64 + 0.5) / count as f64);
        }
        moved += count;
    }
    moved
}

/// How many fixes from `first` on are astray, and the jumps out and back, less the way that the car made meanwhile.
fn excursion(points: &[Waypoint], first: usize, width: f64) -> Option<(usize, [DVec2; 2])> {
    let step_to = |index: usize| points[index].at - points[index - 1].at;
    let pace_from = |index: usize| (points[index + PACE_STEPS].at - points[index].at) / PACE_STEPS as f64;
    let is_jump = |step: DVec2, pace: DVec2| {
        pace.length() < width && step.length() > (LEAST_JUMP.0 * width).max(LEAST_JUMP.1 * pace.length())
    };
    let (out, before) = (step_to(first), pace_from(first - 1 - PACE_STEPS));
    if !is_jump(out, before) {
        return None;
    }
    let mut later = (first + 1..points.len() - PACE_STEPS).take(MOST_FIXES);
    let end = later.find(|&index| step_to(index).length() > out.length() / 2.0)?;
    let (back, after) = (step_to(end), pace_from(end));
    // The straights into and out of a hairpin may be two long steps that cancel too, but they run with the road.
    let leaves_the_road = |step: DVec2, pace: DVec2| step.dot(pace) < 0.5 * step.length() * pace.length();
    let is_astray = before.dot(after) > 0.0 && (leaves_the_road(out, before) || leaves_the_road(back, after));
    let [out, back] = [out - before, back - after];
    (is_astray && (out + back).length() < out.length() / 2.0).then_some((end - first, [out, back]))
}
