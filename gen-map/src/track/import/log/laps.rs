//! One lap of points that go round more than once: the mean of the flying laps.
//!
//! A lap runs from one pass through a gate across the road to the next. The gate is put as far into the log as it can be,
//! so that no lap has the way out of the pits in it.

use std::ops::Range;

use glam::DVec2;

use crate::track::series::{Linear, Series, mix};
use crate::track::survey::{Waypoint, nearest_on};

/// Two laps are on the same road if they are this near. This and the next three are in widths of the road.
const SAME_ROAD: f64 = 2.0;
/// A loop shorter than this is a slip of the hand or the receiver, and one longer is a lap or needs a bridge.
pub(in crate::track::import) const SHORTEST_LOOP: f64 = 14.0;
/// A lap that is further than this from most of them is in the pit lane there, or off the road.
const ASTRAY: f64 = 0.6;
/// With no fix for this far, a corner may be cut off.
pub(in crate::track::import) const LOST_FIX: f64 = 9.0;
/// The shares of the log at which a gate is tried.
const GATES: [f64; 8] = [0.5, 0.375, 0.25, 0.18, 0.125, 0.08, 0.04, 0.75];
/// A lap that is longer or shorter than the usual one by more than this share took another way.
const LENGTH_SLACK: f64 = 0.05;
/// Of finding the mean, and weighing the laps again by it.
const ROUNDS: usize = 6;
/// More add nothing to the mean.
const MOST_LAPS: usize = 30;

pub(in crate::track::import) struct Lap {
    /// From the point that is nearest to the log's first.
    pub(in crate::track::import) points: Vec<Waypoint>,
    /// How many laps it is the mean of.
    pub(in crate::track::import) laps: usize,
}

#[derive(Clone, Copy)]
struct Pass {
    at: DVec2,
    height: Option<f64>,
}

struct Log<'a> {
    points: &'a [Waypoint],
    distances: Vec<f64>,
    width: f64,
    is_logged: bool,
}

pub(in crate::track::import) fn one_lap(points: &[Waypoint], width: f64, is_logged: bool) -> Option<Lap> {
    let mut distances = vec![0.0];
    points.windows(2).for_each(|pair| distances.push(distances[distances.len() - 1] + pair[0].at.distance(pair[1].at)));
    let log = Log { points, distances, width, is_logged };
    let gates = GATES.iter().map(|share| share * log.length()).chain([3.0 * width]);
    let mut all = gates.map(|gate| log.laps_through(gate)).find(|laps| !laps.is_empty())?;
    let mut lengths: Vec<f64> = all.iter().map(|lap| lap.end - lap.start).collect();
    lengths.sort_by(f64::total_cmp);
    let usual = lengths[(lengths.len() - 1) / 2];
    all.retain(|lap| ((lap.end - lap.start) / usual - 1.0).abs() < LENGTH_SLACK);
    let mut flying = all.clone();
    let mut leave_out = |is_slow: &dyn Fn(&Range<f64>) -> bool| {
        if !flying.iter().all(is_slow) {
            flying.retain(|lap| !is_slow(lap));
        }
    };
    // The out-lap and the in-lap are slow and off the line, but each goes only if another is left.
    leave_out(&|lap| lap.start < 0.9 * usual);
    leave_out(&|lap| lap.end > log.length() - 0.9 * usual);
    flying.truncate(MOST_LAPS);
    // The middle lap gives the points, unless it lost its fix for longer than another did.
    let rank = |nth: &usize| {
        let lost = longest_step(log.within(&flying[*nth])) / (LOST_FIX * width);
        (lost as u32, nth.abs_diff(flying.len() / 2))
    };
    let mut kept = log.within(&flying[(0..flying.len()).min_by_key(rank)?]).to_vec();
    if kept.len() < 3 {
        return None;
    }
    if is_logged {
        let others = all.iter().filter(|lap| !flying.contains(lap)).take(2);
        log.average(&mut kept, flying.iter().chain(others), flying.len());
        kept.dedup_by(|next, kept| next.at.distance(kept.at) < width / 10.0);
    }
    let from_first = |index: &usize| kept[*index].at.distance(points[0].at);
    let nearest = (0..kept.len()).min_by(|a, b| from_first(a).total_cmp(&from_first(b)))?;
    kept.rotate_left(nearest);
    Some(Lap { points: kept, laps: flying.len() })
}

pub(in crate::track::import) fn longest_step(points: &[Waypoint]) -> f64 {
    points.windows(2).map(|pair| pair[0].at.distance(pair[1].at)).fold(0.0, f64::max)
}

impl Log<'_> {
    fn length(&self) -> f64 {
        self.distances[self.points.len() - 1]
    }

    fn span_at(&self, distance: f64) -> usize {
        self.distances.partition_point(|&at| at <= distance).clamp(1, self.points.len() - 1) - 1
    }

    fn at(&self, distance: f64) -> DVec2 {
        let span = self.span_at(distance);
        let share = (distance - self.distances[span]) / (self.distances[span + 1] - self.distances[span]);
        mix(self.points[span].at, self.points[span + 1].at, share.min(1.0))
    }

    fn within(&self, lap: &Range<f64>) -> &[Waypoint] {
        let [from, to] = [lap.start, lap.end].map(|end| self.distances.partition_point(|&at| at < end));
        &self.points[from..to]
    }

    /// From each pass through the gate at this distance to the next.
    fn laps_through(&self, gate: f64) -> Vec<Range<f64>> {
        let (points, width, length) = (self.points, self.width, self.length());
        // A survey's laps lie on each other exactly; anything less is a neighbouring stretch, or a spiral.
        let near = width * if self.is_logged { SAME_ROAD } else { 0.25 };
        let is_level = |span: usize| {
            self.is_logged
                || points[span].height.zip(points[self.span_at(gate)].height).is_none_or(|(a, b)| (a - b).abs() < 2.0)
        };
        let (centre, ahead) = (self.at(gate), (self.at(gate + width) - self.at(gate - width)).normalize_or_zero());
        let crossings = (0..points.len() - 1).filter_map(|span| {
            let [before, after] = [span, span + 1].map(|index| (points[index].at - centre).dot(ahead));
            let distance = mix(self.distances[span], self.distances[span + 1], before / (before - after));
            (before < 0.0 && after >= 0.0 && is_level(span)).then_some(distance)
        });
        let retraces = |pass: &f64| {
            let on = [0.0, 4.0, 8.0, 16.0].map(|widths| (widths * width).min(length - pass.max(gate)));
            on.iter().all(|on| self.at(gate + on).distance(self.at(pass + on)) < near + on / 20.0)
        };
        let mut passes: Vec<f64> = crossings.filter(retraces).collect();
        passes.dedup_by(|next, kept| *next - *kept < SHORTEST_LOOP * width);
        // With none after the gate, an earlier gate gives a lap that starts further from the pits.
        let goes_on = passes.last().is_some_and(|last| *last > gate + SHORTEST_LOOP * width);
        passes.windows(2).filter(|_| goes_on).map(|pair| pair[0]..pair[1]).collect()
    }

    /// Moves each point of `lap` to the mean of the first `flying` of `laps`. The others only say which are astray.
    fn average<'b>(&self, lap: &mut [Waypoint], laps: impl Iterator<Item = &'b Range<f64>>, flying: usize) {
        let (series, reach) = (Series { count: lap.len(), closed: true }, ASTRAY * self.width);
        let passes: Vec<Vec<Pass>> = laps.map(|other| self.beside(lap, other.start)).collect();
        let median = |index: usize| {
            let ahead = lap[series.shifted(index, 1)].at - lap[series.shifted(index, -1)].at;
            let left = |at: &DVec2| ahead.perp_dot(*at - lap[index].at);
            let mut places: Vec<DVec2> = passes.iter().map(|pass| pass[index].at).collect();
            places.sort_by(|a, b| left(a).total_cmp(&left(b)));
            let [low, high] = [places.len() - 1, places.len()].map(|count| places[count / 2]);
            if left(&low).abs() < left(&high).abs() { low } else { high }
        };
        let medians: Vec<DVec2> = (0..lap.len()).map(median).collect();
        // A lap with a stop or a spin in it is left out whole, if most have none.
        let is_clean = |pass: &&Vec<Pass>| pass.iter().zip(&medians).all(|(it, at)| it.at.distance(*at) < 2.0 * reach);
        let clean: Vec<&Vec<Pass>> = passes[..flying].iter().filter(is_clean).collect();
        let counted = if 2 * clean.len() > flying { clean } else { passes[..flying].iter().collect() };
        let mean = |index: usize| {
            // Tukey's biweight, under which a lap counts for less the further it strays.
            let weighted = |middle: DVec2| {
                let weight = move |pass: Pass| (1.0 - pass.at.distance_squared(middle) / (reach * reach)).max(0.0);
                counted.iter().map(move |pass| (pass[index], weight(pass[index]) * weight(pass[index])))
            };
            let at = (0..ROUNDS).fold(medians[index], |middle, _| {
                mean_of(weighted(middle).map(|(it, weight)| (it.at, weight))).unwrap_or(middle)
            });
            Pass { at, height: mean_of(weighted(at).filter_map(|(it, weight)| Some((it.height?, weight)))) }
        };
        let means: Vec<Pass> = (0..lap.len()).map(mean).collect();
        for (point, Pass { at, height }) in lap.iter_mut().zip(means) {
            (point.at, point.height) = (at, height.or(point.height));
        }
    }

    /// Where the log passes each point of `lap`, going on from the distance `from`.
    fn beside(&self, lap: &[Waypoint], from: f64) -> Vec<Pass> {
        let (mut span, mut last) = (self.span_at(from), lap[0].at);
        let pass = |point: &Waypoint| {
            let limit = self.distances[span + 1] + 2.0 * (last.distance(point.at) + SAME_ROAD * self.width);
            let nearest = |span: usize| nearest_on([self.points[span].at, self.points[span + 1].at], point.at);
            let away = |span: &usize| nearest(*span).distance_squared(point.at);
            let ahead = (span..self.points.len() - 1).take_while(|next| self.distances[*next] <= limit);
            (span, last) = (ahead.min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(span), point.at);
            let [start, end] = [&self.points[span], &self.points[span + 1]];
            let share = nearest(span).distance(start.at) / start.at.distance(end.at).max(1e-9);
            Pass { at: nearest(span), height: start.height.zip(end.height).map(|(a, b)| mix(a, b, share)) }
        };
        lap.iter().map(pass).collect()
    }
}

/// Of values with their weights, unless those are all zero.
fn mean_of<T: Linear>(values: impl Iterator<Item = (T, f64)>) -> Option<T> {
    let (sum, weights) =
        values.map(|(value, weight)| (value * weight, weight)).reduce(|a, b| (a.0 + b.0, a.1 + b.1))?;
    (weights > 0.0).then(|| sum * (1.0 / weights))
}
