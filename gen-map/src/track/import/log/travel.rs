//! Takes the way to a circuit, and the way home, off the ends of a log.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, I64Vec2};

use crate::track::import::frame::{Frame, offset};
use crate::track::survey::Waypoint;

/// Metres: the side of the squares in which passes are counted. Fixes are thinned to half of it, which hides a parked
/// receiver's wander.
const CELL: f64 = 40.0;
/// Metres. A shorter loop is a roundabout or a car park.
const SHORTEST_LAP: f64 = 300.0;
/// Metres of the log that are kept before it joins its lap, and after it leaves: they show where the pits are.
const PITS: f64 = 120.0;
/// Metres off the lap that are no journey, but a pit lane and a paddock.
const SHORTEST_JOURNEY: f64 = 1000.0;

struct Fix {
    index: usize,
    /// Metres along the log.
    distance: f64,
    cell: I64Vec2,
    /// The quarter of the compass that it is heading to.
    heading: [bool; 2],
}

/// `points` are in degrees.
pub(in crate::track::import) fn drop_journeys(points: &mut Vec<Waypoint>, notes: &mut Vec<String>) {
    let fixes = thinned(points);
    let Some(lap) = busiest_lap(&fixes) else { return };
    let around =
        |fix: &Fix| (0..9).map(|nth| (fix.cell + I64Vec2::new(nth % 3, nth / 3) - 1).to_array()).collect::<Vec<_>>();
    let near: BTreeSet<[i64; 2]> = lap.iter().flat_map(around).collect();
    let mut on_lap = fixes.iter().filter(|fix| near.contains(&fix.cell.to_array())).map(|fix| fix.distance);
    let (Some(joins), Some(leaves), Some(end)) = (on_lap.next(), on_lap.next_back(), fixes.last()) else { return };
    let after = end.distance - leaves;
    if after > SHORTEST_JOURNEY {
        points.truncate(fixes[fixes.partition_point(|fix| fix.distance <= leaves + PITS) - 1].index + 1);
        notes.push(format!("left out the last {:.1} km of the log, which are not on its lap", after / 1e3));
    }
    if joins > SHORTEST_JOURNEY {
        points.drain(..fixes[fixes.partition_point(|fix| fix.distance < joins - PITS)].index);
        notes.push(format!("left out the first {:.1} km of the log, which are not on its lap", joins / 1e3));
    }
}

fn thinned(points: &[Waypoint]) -> Vec<Fix> {
    let frame = Frame::about(points.get(points.len() / 2).map_or(DVec2::ZERO, |point| point.at));
    let mut fixes: Vec<Fix> = Vec::new();
    for (index, point) in points.iter().enumerate() {
        let step = fixes.last().map(|last| (last.distance, offset(points[last.index].at, point.at)));
        if step.is_none_or(|(_, step)| step.length() > CELL / 2.0) {
            let (before, step) = step.unwrap_or_default();
            let cell = (frame.plan(point.at) / CELL).floor().as_i64vec2();
            fixes.push(Fix { index, distance: before + step.length(), cell, heading: [step.x > 0.0, step.y > 0.0] });
        }
    }
    fixes
}

/// A usual lap through the place that is passed most often, if the log goes over a good part of that lap again.
fn busiest_lap(fixes: &[Fix]) -> Option<&[Fix]> {
    let key = |fix: &Fix| (fix.cell.to_array(), fix.heading);
    let mut passes: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, fix) in fixes.iter().enumerate() {
        let own = passes.entry(key(fix)).or_default();
        if own.last().is_none_or(|last| fix.distance - fixes[*last].distance > SHORTEST_LAP) {
            own.push(index);
        }
    }
    let mut laps: Vec<&[usize]> = passes.values().max_by_key(|own| own.len())?.windows(2).collect();
    laps.sort_by_key(|pair| pair[1] - pair[0]);
    let lap = laps.get(laps.len().saturating_sub(1) / 2).map(|pair| &fixes[pair[0]..pair[1]])?;
    (3 * lap.iter().filter(|fix| passes[&key(fix)].len() > 1).count() > lap.len()).then_some(lap)
}
