//! A smooth curve through waypoints.
//!
//! Each span is a cubic Bézier that depends on its nearest points alone, so moving one corner leaves the rest of
//! the lap where it was. Tangents are weighted as in Akima (1970), which keeps three points in a line straight.
//!
//! Knots are spaced evenly between anchors, most of which are waypoints. An edit then moves no knot past the next
//! anchor, and so nothing that is built on those knots.

use glam::DVec2;

use crate::track::noise::Noise;
use crate::track::series::{Series, mix};
use crate::track::survey::{Source, Survey, rotor, turn};

/// A neighbour that turns by more than this many radians counts as fully bent.
const BENT: f64 = 0.2;
/// Keeps the weights defined between two straights.
const NEARLY_STRAIGHT: f64 = 1e-8;
/// The fewest steps from one anchor to the next.
const ANCHOR_GAP: f64 = 60.0;
/// Waypoints that are more steps apart than this have anchors between them too.
const LONGEST_SPAN: f64 = 200.0;
/// The steps between anchors are a multiple of this, so that stripes and the racing line's nodes keep their rhythm.
pub(in crate::track) const BEAT: usize = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Knot {
    pub(super) at: DVec2,
    /// Where the knot was before any smoothing or easing.
    pub(super) surveyed: DVec2,
    /// The index of the waypoint before it, plus the share of the way to the next.
    pub(super) progress: f64,
    pub(super) distance: f64,
    /// Knots since the last anchor.
    pub(super) since_anchor: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Curve {
    pub(super) knots: Vec<Knot>,
    pub(super) closed: bool,
    /// The `progress` of a whole lap.
    lap: f64,
    /// The `progress` of each anchor, with both ends.
    anchors: Vec<f64>,
    /// Metres between knots, to within a few per cent.
    pub(super) step: f64,
    pub(super) length: f64,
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
                Knot { at, surveyed: at, progress: span as f64 + t, ..Knot::default() }
            }));
        }
        let lap = series.segments() as f64;
        if !survey.closed {
            let at = point(series.count as isize);
            knots.push(Knot { at, surveyed: at, progress: lap, ..Knot::default() });
        }
        Self { knots, closed: survey.closed, lap, anchors: anchors(survey, ANCHOR_GAP * step), step, length: 0.0 }
            .evened()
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

    /// The distance of a knot, or of the end for one past a circuit's last.
    pub(super) fn distance(&self, index: usize) -> f64 {
        self.knots.get(index).map_or(self.length, |knot| knot.distance)
    }

    /// The same curve in equal steps from each anchor to the next.
    pub(super) fn evened(mut self) -> Self {
        let (series, positions) = (self.series(), self.positions());
        let at = |index: usize, by: isize| series.extended(&positions, index as isize + by);
        let chord = |span: usize, by: isize| at(span, by).distance(at(span, by + 1)).max(1e-9);
        self.length = 0.0;
        for (span, knot) in self.knots.iter_mut().enumerate() {
            knot.distance = self.length;
            self.length += if span < series.segments() { chord(span, 0) } else { 0.0 };
        }
        let anchors = self.distances_of(self.anchors.iter().copied());
        let steps = anchors.windows(2).flat_map(|ends| {
            let count = BEAT * (((ends[1] - ends[0]) / self.step / BEAT as f64).round() as usize).max(2);
            (0..count).map(move |nth| (mix(ends[0], ends[1], nth as f64 / count as f64), nth))
        });
        let mut span = 0;
        let knot = |(distance, since_anchor): (f64, usize)| {
            while span + 1 < series.segments() && self.distance(span + 1) < distance {
                span += 1;
            }
            let start = self.distance(span);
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
                distance,
                since_anchor,
            }
        };
        let knots = steps.chain((!self.closed).then_some((self.length, 0))).map(knot).collect();
        Self { knots, ..self }
    }

    /// The distance along the curve of each of the waypoints that it was drawn through.
    pub(super) fn waypoint_distances(&self) -> Vec<f64> {
        self.distances_of((0..self.lap as usize + usize::from(!self.closed)).map(|waypoint| waypoint as f64))
    }

    /// The distance at each `progress`, which must be in order.
    fn distances_of(&self, wanted: impl Iterator<Item = f64>) -> Vec<f64> {
        let progress = |index: usize| self.knots.get(index).map_or(self.lap, |knot| knot.progress);
        let mut span = 0;
        let distance = |wanted: f64| {
            while span + 1 < self.series().segments() && progress(span + 1) < wanted {
                span += 1;
            }
            let share = (wanted - progress(span)) / (progress(span + 1) - progress(span)).max(1e-12);
            mix(self.distance(span), self.distance(span + 1), share.clamp(0.0, 1.0))
        };
        wanted.map(distance).collect()
    }
}

/// Both ends, and each waypoint that draws the lowest lot of those within `gap` of it. Its lot comes from its place, so
/// the choice depends on nothing further off.
fn anchors(survey: &Survey, gap: f64) -> Vec<f64> {
    let (points, series) = (&survey.points, Series { count: survey.points.len(), closed: survey.closed });
    let mut distances = vec![0.0];
    for span in 0..series.segments() {
        distances.push(distances[span] + points[span].at.distance(points[series.shifted(span, 1)].at));
    }
    let (last, lots): (_, Vec<f64>) = (series.segments(), points.iter().map(|it| Noise(0).lot(it.at / gap)).collect());
    let is_anchor = |&index: &usize| {
        let is_near = |other: &usize| (distances[*other] - distances[index]).abs() < gap;
        let mut near = (0..index).rev().take_while(is_near).chain((index + 1..=last).take_while(is_near));
        index == 0 || index == last || near.all(|other| other != 0 && other != last && lots[other] > lots[index])
    };
    let from_waypoint = |index: usize| {
        let length = distances.get(index + 1).map_or(0.0, |next| next - distances[index]);
        let pieces = (length / (gap * LONGEST_SPAN / ANCHOR_GAP)).ceil().max(1.0);
        (usize::from(!is_anchor(&index))..pieces as usize).map(move |piece| index as f64 + piece as f64 / pieces)
    };
    (0..=last).flat_map(from_waypoint).collect()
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
