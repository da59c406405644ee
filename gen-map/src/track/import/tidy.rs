//! Makes one clean line of a file's points: no repeats, one lap, and none of the knots that a parked receiver ties.

use glam::DVec2;

use super::log::jumps;
use super::log::laps::{LOST_FIX, Lap, SHORTEST_LOOP, longest_step, one_lap};
use crate::track::series::Series;
use crate::track::survey::{Source, StartLine, Survey, Waypoint, nearest_on, path_length, turn};

/// A logged point is dropped if it is this near the one before, in widths of the road.
const LOGGED_SPACING: f64 = 0.4;
/// A log that begins further from its lap than this many widths begins in the pits.
const ON_THE_ROAD: f64 = 0.6;

/// Scatter under this share of the road's width needs no averaging.
const QUIET_SCATTER: f64 = 0.02;
/// What is left of the scatter bends the road about as much as a corner of this radius, in metres.
const NOISE_RADIUS: f64 = 400.0;

/// A log is a lap if its ends are this near, in metres, and within this share of its length.
const LOGGED_GAP: (f64, f64) = (250.0, 0.12);
/// Radians of turn at one point that are a spike and no hairpin: in a log, and elsewhere.
const SPIKE: [f64; 2] = [2.5, 2.95];

/// `closed` is what the user said, if anything. `width` is the road's usual width.
pub(super) fn tidy(mut survey: Survey, closed: Option<bool>, width: f64, notes: &mut Vec<String>) -> Survey {
    let (points, is_one_lap) = (&mut survey.points, matches!(survey.start, StartLine::Mapped { .. }));
    points.dedup_by(|next, kept| next.at.distance(kept.at) < width * 1e-3);
    if survey.source == Source::Surveyed && is_jittery(points, width) {
        survey.source = Source::Logged;
        notes.push("smoothed the points as GPS fixes, since they zigzag".to_owned());
    }
    if survey.source == Source::Mapped && closed != Some(false) && !is_one_lap && goes_round_again(points, width) {
        survey.source = Source::Logged;
        notes.push("smoothed the points as GPS fixes, since they go round more than once".to_owned());
    }
    let logged = survey.source == Source::Logged;
    if logged {
        let astray = jumps::mend(points, width);
        if astray > 0 {
            notes.push(format!("put back {astray} of {} fixes, which jump off the road and return", points.len()));
        }
        if let Some(noise) = denoise(points, width) {
            notes.push(format!("averaged out about {noise:.1} m of scatter between fixes"));
        }
        let last = points.last().copied();
        points.dedup_by(|next, kept| next.at.distance(kept.at) < width * LOGGED_SPACING);
        points.extend(last.filter(|_| points.len() < 3 && closed == Some(false)));
    }
    if points.len() < 3 {
        return survey;
    }
    let length = path_length(points);
    let lap = if closed == Some(false) || is_one_lap { None } else { one_lap(points, width, logged) };
    if let Some(Lap { points: lap, laps }) = &lap {
        let (first, all) = (points[0].at, length / path_length(lap));
        *points = lap.clone();
        notes.push(match laps {
            2.. if logged => format!("took the mean of {laps} flying laps, of the {all:.1} in the file"),
            _ => format!("kept one lap of the {all:.1} in the file"),
        });
        if distance_to(lap, first) > ON_THE_ROAD * width && !matches!(survey.start, StartLine::At(_)) {
            survey.start = StartLine::Pits(first);
        }
    }
    let (lost, usual) = (longest_step(points), path_length(points) / points.len() as f64);
    if logged && lost > LOST_FIX * width.max(usual) {
        notes.push(format!("the log has no fix for {lost:.0} m, so the road there is a guess"));
    }
    let gap = gap_of(points);
    survey.closed = closed.unwrap_or_else(|| lap.is_some() || looks_closed(points, gap, width, logged));

    let whole = points.clone();
    untangle(&mut survey, width);
    if closed != Some(true)
        && path_length(&survey.points) < length / 4.0
        && lap.is_none()
        && length > SHORTEST_LOOP * width
    {
        let from_start = |index: &usize| whole[*index].at.distance(whole[0].at);
        let furthest = (0..whole.len()).max_by(|a, b| from_start(a).total_cmp(&from_start(b))).unwrap_or(0);
        survey = Survey { points: whole[..=furthest].to_vec(), closed: false, ..survey };
        untangle(&mut survey, width);
        notes.push("kept the way out, since the way back is the same road".to_owned());
        return survey;
    }
    if closed.is_none() {
        let (taken, other) =
            if survey.closed { ("a closed circuit", "--open-road") } else { ("an open road", "--closed") };
        notes.push(format!("took it to be {taken}, since its ends are {gap:.0} m apart ({other} says otherwise)"));
    }
    let round = |points: &[Waypoint]| path_length(points) + if survey.closed { gap_of(points) } else { 0.0 };
    let lost = round(&whole) - round(&survey.points);
    if lost > width {
        notes.push(format!("left out about {lost:.0} m where the line doubles back on itself"));
    }
    survey
}

/// Averages a log whose fixes are closer together than the road is wide, by as much as their scatter calls for.
/// Returns that scatter, if it was worth it.
fn denoise(points: &mut [Waypoint], width: f64) -> Option<f64> {
    let median = |mut values: Vec<f64>| {
        let middle = Some(values.len() / 2).filter(|&middle| middle >= 16)?;
        Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
    };
    let fixes: Vec<DVec2> = points.iter().map(|point| point.at).collect();
    let spacing = median(fixes.windows(17).map(|run| run[0].distance(run[16]) / 16.0).collect())?;
    // A fourth difference sideways is next to nothing on a road, and on white noise its median is 5.6 deviations.
    let wobble = |run: &[DVec2]| {
        let difference = run[6] + run[10] - 4.0 * (run[7] + run[9]) + 6.0 * run[8];
        difference.perp_dot((run[16] - run[0]).normalize_or(DVec2::X)).abs()
    };
    let scatter = median(fixes.windows(17).map(wobble).collect())? / 5.6;
    if spacing >= width || scatter < QUIET_SCATTER * width {
        return None;
    }
    // A Gaussian of deviation L leaves noise of `scatter * sqrt(0.21 * spacing) / L^2.5` in the curvature.
    let length = libm::pow(scatter * (0.21 * spacing).sqrt() * NOISE_RADIUS, 0.4);
    let smooth = Series { count: fixes.len(), closed: false }.smoothed(&fixes, length / spacing.max(1e-3));
    points.iter_mut().zip(smooth).for_each(|(point, at)| point.at = at);
    Some(scatter)
}

fn distance_to(lap: &[Waypoint], at: DVec2) -> f64 {
    let spans = lap.iter().zip(lap.iter().cycle().skip(1));
    spans.map(|(from, to)| nearest_on([from.at, to.at], at).distance(at)).fold(f64::INFINITY, f64::min)
}

fn gap_of(points: &[Waypoint]) -> f64 {
    points[0].at.distance(points[points.len() - 1].at)
}

/// Whether points that are close together turn sharply one way and then the other, as no surveyed road does.
fn is_jittery(points: &[Waypoint], width: f64) -> bool {
    let bend = |three: &[Waypoint]| turn(three[1].at - three[0].at, three[2].at - three[1].at);
    let zigzags = |four: &&[Waypoint]| {
        let (first, second) = (bend(four), bend(&four[1..]));
        first * second < 0.0 && first.abs().min(second.abs()) > 0.2 && four[1].at.distance(four[2].at) < width
    };
    5 * points.windows(4).filter(zigzags).count() > points.len()
}

/// Whether the points make well over one lap and mostly keep to it, as a log does and a map's line does not.
fn goes_round_again(points: &[Waypoint], width: f64) -> bool {
    let mut points = points.to_vec();
    points.dedup_by(|next, kept| next.at.distance(kept.at) < width * LOGGED_SPACING);
    if points.len() < 3 {
        return false;
    }
    let Some(Lap { points: lap, .. }) = one_lap(&points, width, true) else { return false };
    let is_on_lap = |at: DVec2| distance_to(&lap, at) < width;
    let samples: Vec<bool> =
        points.iter().step_by(points.len().div_ceil(100)).map(|point| is_on_lap(point.at)).collect();
    path_length(&points) > 1.5 * (path_length(&lap) + gap_of(&lap))
        && 5 * samples.iter().filter(|&&is_on| is_on).count() > 4 * samples.len()
}

fn looks_closed(points: &[Waypoint], gap: f64, width: f64, logged: bool) -> bool {
    let length = path_length(points);
    let longest = longest_step(points);
    let one_more_step = gap <= 1.5 * longest && gap <= 0.15 * length || gap <= 1.05 * longest && gap <= 0.34 * length;
    one_more_step || gap <= LOGGED_GAP.1 * length && gap <= if logged { LOGGED_GAP.0 } else { 3.0 * width }
}

fn untangle(survey: &mut Survey, width: f64) {
    let source = survey.source;
    let points = &mut survey.points;
    if survey.closed {
        // A lap that runs on past its start would have to come back to it.
        let first = points[0].at;
        let ahead =
            points.iter().map(|point| point.at - first).find(|away| away.length() > 2.0 * width).unwrap_or_default();
        let is_past = |point: &mut Waypoint| {
            let away = point.at - first;
            let (along, across) = (away.dot(ahead.normalize_or_zero()), away.perp_dot(ahead.normalize_or_zero()));
            away.length() < width * 0.01 || (0.0..4.0 * width).contains(&along) && across.abs() < width / 2.0
        };
        while points.len() > 3 && points.pop_if(is_past).is_some() {}
    }
    *points = straightened(points, source, width);
    if survey.closed && points.len() > 4 {
        let (first, half) = (points[0].at, points.len() / 2);
        points.rotate_left(half);
        *points = straightened(points, source, width);
        let from_first = |index: &usize| points[*index].at.distance(first);
        let start = (0..points.len()).min_by(|a, b| from_first(a).total_cmp(&from_first(b))).unwrap_or(0);
        points.rotate_left(start);
    }
    while survey.closed && points.len() > 1 && points[0].at.distance(points[points.len() - 1].at) < width * 1e-3 {
        points.pop();
    }
}

/// `points` without spikes or small loops.
fn straightened(points: &[Waypoint], source: Source, width: f64) -> Vec<Waypoint> {
    let spike = SPIKE[usize::from(source != Source::Logged)];
    let mut kept: Vec<Waypoint> = Vec::with_capacity(points.len());
    for point in points {
        if source != Source::Surveyed
            && let Some(last) = kept.last()
        {
            let mut behind = 0.0;
            let mut recent = (1..kept.len().saturating_sub(1)).rev().take(64).take_while(|&index| {
                behind += kept[index].at.distance(kept[index + 1].at);
                behind < SHORTEST_LOOP * width
            });
            if let Some(index) = recent.find(|&index| cross([kept[index - 1].at, kept[index].at], [last.at, point.at]))
            {
                kept.truncate(index + 1);
            }
        }
        while matches!(kept[..], [.., a, b] if turn(b.at - a.at, point.at - b.at).abs() > spike) {
            kept.pop();
        }
        if kept.last().is_none_or(|last| last.at.distance(point.at) >= width * 1e-3) {
            kept.push(*point);
        }
    }
    kept
}

fn cross([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    (b - a).perp_dot(c - a) * (b - a).perp_dot(d - a) < 0.0 && (d - c).perp_dot(a - c) * (d - c).perp_dot(b - c) < 0.0
}
