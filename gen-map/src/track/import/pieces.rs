//! Finds the road in a file that holds several lines.

use glam::DVec2;

use crate::track::survey::{Fault, Waypoint, path_length};

/// Ends this many degrees apart, about two metres, are one point.
const TOUCHING: f64 = 2e-5;
/// The longest line is the road if it is this many times the next, as a circuit is beside its pit lane.
const CLEARLY_LONGER: f64 = 2.0;
/// Degrees, about 100 m: a second or two between fixes at racing speed.
const BETWEEN_FIXES: f64 = 1e-3;
const MOST_LINES: usize = 2000;

/// Joins each long line of a log to the one before, if it carries on from there. A lap timer writes one for each lap.
pub(super) fn join_laps(lines: &mut Vec<Vec<Waypoint>>) {
    let longest = lines.iter().map(|line| path_length(line)).fold(0.0, f64::max);
    lines.dedup_by(|next, kept| {
        let is_near = kept.last().zip(next.first()).is_some_and(|(a, b)| a.at.distance(b.at) < BETWEEN_FIXES);
        let carries_on = is_near && path_length(next) * CLEARLY_LONGER > longest;
        if carries_on {
            kept.append(next);
        }
        carries_on
    });
}

/// Joins lines that meet end to end, as a map's ways do, and gives the one that is clearly the longest.
pub(super) fn main_line(mut lines: Vec<Vec<Waypoint>>, notes: &mut Vec<String>) -> Result<Vec<Waypoint>, Fault> {
    lines.retain(|line| !line.is_empty());
    if let Some(line) = lines.get(MOST_LINES) {
        let cause = format!("the file holds over {MOST_LINES} separate lines");
        return Err(Fault::at(line[0].place, cause).hint("keep only the road's"));
    }
    let mut chains: Vec<(f64, Vec<Waypoint>)> = Vec::new();
    let mut forks = 0;
    while !lines.is_empty() {
        let mut chain = vec![lines.remove(0)];
        // First grow its end, then its start, so that it keeps the direction of its first piece.
        if !grow(&mut chain, &mut lines, &mut forks) {
            turn_round(&mut chain);
            grow(&mut chain, &mut lines, &mut forks);
            turn_round(&mut chain);
        }
        let line = chain.concat();
        chains.push((path_length(&line), line));
    }
    chains.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = chains.len();
    let (longest, line) = chains.pop().unwrap_or_default();
    match chains.last() {
        Some((next, other)) if next * CLEARLY_LONGER > longest => {
            let cause = format!("the file holds {count} separate lines, and this one is about as long as the longest");
            return Err(Fault::at(other[0].place, cause).hint("keep only the road's"));
        }
        Some(_) => notes.push(format!("took the longest of the file's {count} separate lines")),
        None => {}
    }
    if forks > 0 {
        notes.push("went the straightest way where lines fork (for another way, remove the lines off it)".to_owned());
    }
    Ok(line)
}

pub(super) fn is_lap(line: &[Waypoint]) -> bool {
    matches!(line, [first, _, _, .., last] if touch(first, last))
}

/// A way on from the end of a chain.
#[derive(Clone, Copy)]
enum Way {
    /// Onto the chain's own piece of this index, which closes a lap.
    Round(usize),
    /// Along the loose line of this index.
    Forward(usize),
    Backward(usize),
}

/// Moves `lines` onto the end of `chain` until it stops or closes, and returns whether it closed. What led up to a
/// lap, such as a pit lane, goes back into `lines`.
fn grow(chain: &mut Vec<Vec<Waypoint>>, lines: &mut Vec<Vec<Waypoint>>, forks: &mut usize) -> bool {
    while let Some(end) = chain.last().and_then(|piece| piece.last()).copied() {
        let behind = heading(chain.iter().flatten().rev());
        let mut ways: Vec<(Way, DVec2)> = (0..chain.len())
            .filter(|&index| touch(&chain[index][0], &end))
            .map(|index| (Way::Round(index), heading(chain[index..].iter().flatten())))
            .filter(|(_, ahead)| *ahead != DVec2::ZERO)
            .collect();
        for (index, line) in lines.iter().enumerate() {
            if touch(&line[0], &end) {
                ways.push((Way::Forward(index), heading(line.iter())));
            } else if touch(&line[line.len() - 1], &end) {
                ways.push((Way::Backward(index), heading(line.iter().rev())));
            }
        }
        *forks += usize::from(ways.len() > 1);
        let straightest = ways.into_iter().min_by(|a, b| a.1.dot(behind).total_cmp(&b.1.dot(behind)));
        match straightest.map(|(way, _)| way) {
            None => break,
            Some(Way::Forward(index)) => chain.push(lines.remove(index)),
            Some(Way::Backward(index)) => chain.push(lines.remove(index).into_iter().rev().collect()),
            Some(Way::Round(0)) => return true,
            Some(Way::Round(index)) => {
                lines.push(chain.drain(..index).flatten().collect());
                return true;
            }
        }
    }
    false
}

fn turn_round(chain: &mut [Vec<Waypoint>]) {
    chain.reverse();
    chain.iter_mut().for_each(|piece| piece.reverse());
}

fn touch(a: &Waypoint, b: &Waypoint) -> bool {
    a.at.distance(b.at) < TOUCHING
}

/// The direction on the ground in which `points` leave the first of them, or zero if they never do.
fn heading<'a>(mut points: impl Iterator<Item = &'a Waypoint>) -> DVec2 {
    let Some(first) = points.next() else { return DVec2::ZERO };
    let step = points.find(|point| !touch(first, point)).map_or(DVec2::ZERO, |point| point.at - first.at);
    (step * DVec2::new(libm::cos(first.at.y.to_radians()), 1.0)).normalize_or_zero()
}
