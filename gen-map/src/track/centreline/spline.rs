//! A smooth curve through waypoints.
//!
//! Each span is a cubic Bézier that depends on its nearest points alone, so moving one corner leaves the rest of
//! the lap where it was. Tangents are weighted as in Akima (1970), which keeps three points in a line straight.

use glam::DVec2;

use crate::track::series::{Series, mix};
use crate::track::survey::{Source, Survey, rotor, turn};

/// A neighbour that turns by more than this many radians counts as fully bent.
const BENT: f64 = 0.2;
/// Keeps the weights defined between two straights.
const NEARLY_STRAIGHT: f64 = 1e-8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Knot {
    pub(super) at: DVec2,
    /// Where the knot was before any smoothing or easing.
    pub(super) surveyed: DVec2,
    /// The index of the waypoint before it, plus the share of the way to the next.
    pub(super) progress: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Curve {
    pub(super) knots: Vec<Knot>,
    pub(super) closed: bool,
    /// The `progress` of a whole lap.
    lap: f64,
    /// Metres between knots, once they are even.
    pub(super) step: f64,
}

impl Curve {
    /// Knots about `step` apart.
    pub(super) fn through(survey: &Survey, step: f64) -> Self {
        let series = Series { count: survey.points.len(), closed: survey.closed };
        let point = |index: isize| survey.points[series.held(index)].at;
        let tangents = tangents(survey);
        let mut knots = Vec::new();
        for span in 0..series.segments() {
            let (from, to) = (point(span as isize), point(span as isize + 1));
            let (chord, length) = (to - from).normalize_and_length();
            // With this handle length, a span between equal angles is a circular arc.
            let handle = |tangent: DVec2| tangent * (length / (1.5 * (1.0 + tangent.dot(chord).max(0.0))));
            let (out, back) = (from + handle(tangents[span]), to - handle(tangents[series.shifted(span, 1)]));
            let pieces = (length / step).ceil();
            knots.extend((0..pieces as usize).map(|piece| {
                let t = piece as f64 / pieces;
                let middle = mix(out, back, t);
                let at = mix(mix(mix(from, out, t), middle, t), mix(middle, mix(back, to, t), t), t);
                Knot { at, surveyed: at, progress: span as f64 + t }
            }));
        }
        let lap = series.segments() as f64;
        if !survey.closed {
            let at = point(series.count as isize);
            knots.push(Knot { at, surveyed: at, progress: lap });
        }
        Self { knots, closed: survey.closed, lap, step }.evened(step)
    }

    pub(super) fn series(&self) -> Series {
        Series { count: self.knots.len(), closed: self.closed }
    }

    pub(super) fn positions(&self) -> Vec<DVec2> {
        self.knots.iter().map(|knot| knot.at).collect()
    }

    pub(super) fn move_to(&mut self, positions: Vec<DVec2>) {
        self.knots.iter_mut().zip(positions).for_each(|(knot, at)| knot.at = at);
    }

    /// The turn to the left at each knot, in radians.
    pub(super) fn turns(&self) -> Vec<f64> {
        let (series, positions) = (self.series(), self.positions());
        let at = |index: isize| series.extended(&positions, index);
        (0..series.count as isize).map(|index| turn(at(index) - at(index - 1), at(index + 1) - at(index))).collect()
    }

    /// The same curve in an even number of equal steps, each near `step`.
    pub(super) fn evened(&self, step: f64) -> Self {
        let (series, positions) = (self.series(), self.positions());
        let at = |index: usize, by: isize| series.extended(&positions, index as isize + by);
        let chord = |span: usize, by: isize| at(span, by).distance(at(span, by + 1)).max(1e-9);
        let length: f64 = (0..series.segments()).map(|span| chord(span, 0)).sum();
        let segments = 2 * ((length / step / 2.0).round() as usize).max(4);
        let step = length / segments as f64;
        let (mut span, mut start) = (0, 0.0);
        let knot = |index: usize| {
            let distance = index as f64 * step;
            while span + 1 < series.segments() && start + chord(span, 0) < distance {
                start += chord(span, 0);
                span += 1;
            }
            // A cubic through four knots, since a straight chord would show as noise in the curvature.
            let (before, within, after, t) = (chord(span, -1), chord(span, 0), chord(span, 1), distance - start);
            let line = mix(at(span, 0), at(span, 1), t / within);
            let early = mix(mix(at(span, -1), at(span, 0), 1.0 + t / before), line, (t + before) / (before + within));
            let late = mix(line, mix(at(span, 1), at(span, 2), (t - within) / after), t / (within + after));
            let (from, to) = (self.knots[span], self.knots[series.shifted(span, 1)]);
            let progress = if span + 1 == series.count { self.lap } else { to.progress };
            Knot {
                at: mix(early, late, t / within),
                surveyed: mix(from.surveyed, to.surveyed, t / within),
                progress: mix(from.progress, progress, t / within),
            }
        };
        Self { knots: (0..segments + usize::from(!self.closed)).map(knot).collect(), step, ..*self }
    }

    /// The distance along the curve of each of the waypoints that it was drawn through.
    pub(super) fn waypoint_distances(&self) -> Vec<f64> {
        let progress = |index: usize| self.knots.get(index).map_or(self.lap, |knot| knot.progress);
        let mut span = 0;
        let distance = |waypoint: usize| {
            while span + 1 < self.series().segments() && progress(span + 1) < waypoint as f64 {
                span += 1;
            }
            let share = (waypoint as f64 - progress(span)) / (progress(span + 1) - progress(span)).max(1e-12);
            (span as f64 + share.clamp(0.0, 1.0)) * self.step
        };
        (0..self.lap as usize + usize::from(!self.closed)).map(distance).collect()
    }
}

fn tangents(survey: &Survey) -> Vec<DVec2> {
    let series = Series { count: survey.points.len(), closed: survey.closed };
    let chord = |from: isize| survey.points[series.held(from + 1)].at - survey.points[series.held(from)].at;
    let is_end = |index: isize| series.get(index - 1).is_none() || series.get(index + 1).is_none();
    let bend = |index: isize| if is_end(index) { BENT } else { turn(chord(index - 1), chord(index)) };
    let tangent = |index: isize| {
        let (before, after) = (chord(index - 1), chord(index));
        if is_end(index) {
            return (before + after).normalize();
        }
        // The shares of the turn that the spans before and after the point take.
        let (first, second) = if survey.source == Source::Drawn {
            let weight = |span: DVec2, far: f64| span.length().sqrt() * (far.abs().min(BENT) + NEARLY_STRAIGHT);
            (weight(before, bend(index - 1)), weight(after, bend(index + 1)))
        } else {
            (after.length(), before.length())
        };
        rotor(bend(index) * first / (first + second)).rotate(before.normalize())
    };
    (0..series.count as isize).map(tangent).collect()
}
