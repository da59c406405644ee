//! Puts a circuit's start line where its file says, or else where a grid can stand.

use glam::DVec2;

use super::centreline::BEAT;
use super::road::Road;
use super::survey::StartLine;

/// Metres of road that should be straight: behind the line for a grid of twelve, and ahead of it.
const GRID: [f64; 2] = [110.0, 30.0];
/// A grid on which the road turns by more radians than this is in a bend.
const BENT: f64 = 0.2;
/// Metres. Road of a larger radius is straight.
const STRAIGHT_RADIUS: f64 = 700.0;
/// The line goes this share of the way along a straight, which leaves the run to the first corner.
const ALONG_A_STRAIGHT: f64 = 0.5;
/// Metres from the centreline within which a mark is of this road, and within which a log's first point is in its pits.
pub(super) const MARK_REACH: f64 = 40.0;
const PITS_REACH: f64 = 150.0;
/// Metres of road, each way from that point, that are beside those pits.
const PITS_SPAN: f64 = 250.0;
/// The share of a pit lane, in its middle, that the line may be beside.
const BESIDE_PITS: f64 = 0.55;
/// Radians of bend in the grid that are as bad as a metre from the middle of the pits.
const OFF_CENTRE: f64 = 5e-4;

/// Moves the line as `start` says. Returns where it has put it, unless it is at the first point.
pub(super) fn place(road: &mut Road, start: &StartLine) -> Option<&'static str> {
    let marked = |marks: &[DVec2]| marks.iter().find_map(|mark| within(road, *mark, MARK_REACH));
    let on_straight = || Some((longest_straight(road)?, "on the longest straight"));
    let (distance, why) = match start {
        _ if !road.closed => None,
        StartLine::First => None,
        StartLine::FirstIfStraight => on_straight().filter(|_| bend(road, 0) > BENT),
        StartLine::At(marks) => marked(marks).map(|at| (at, "where the file marks it")),
        StartLine::Pits(place) => match within(road, *place, PITS_REACH) {
            Some(_) if bend(road, 0) < BENT => Some((0.0, "beside the pits, where the log begins")),
            Some(at) => Some((
                straightest(road, at, PITS_SPAN * road.scale),
                "on the straight by the pits, where the log begins",
            )),
            None => on_straight(),
        },
        StartLine::Mapped { marks, pit_ends } => {
            let by_pits = |[entry, exit]: [f64; 2]| {
                let half = gap(road, entry, exit) / 2.0;
                (straightest(road, entry + half, BESIDE_PITS * half.abs()), "beside the pit lane")
            };
            let by_pits = || pit_ends.map(|ends| by_pits(ends.map(|end| road.distance_of(end))));
            marked(marks).map(|at| (at, "where the map has it")).or_else(by_pits).or_else(on_straight)
        }
    }?;
    move_to(road, distance);
    Some(why)
}

/// How far `to` is ahead of `from`, the shorter way round a circuit.
pub(super) fn gap(road: &Road, from: f64, to: f64) -> f64 {
    if road.closed { (to - from + road.lap / 2.0).rem_euclid(road.lap) - road.lap / 2.0 } else { to - from }
}

/// The distance at which the road passes `point`, if that is within `reach` metres.
pub(super) fn within(road: &Road, point: DVec2, reach: f64) -> Option<f64> {
    Some(road.distance_of(point)).filter(|at| road.at(*at).at.distance(point) < reach * road.scale)
}

/// Makes the circuit begin within two metres of `distance`. Its shape stays as it is.
pub(super) fn move_to(road: &mut Road, distance: f64) {
    let first =
        road.series().held((road.nearest_to(distance) + BEAT as isize / 2).div_euclid(BEAT as isize) * BEAT as isize);
    let (shift, lap) = (road.stations[first].distance, road.lap);
    road.stations.rotate_left(first);
    let distances =
        road.stations.iter_mut().map(|it| &mut it.distance).chain(road.waypoints.iter_mut().map(|it| &mut it.1));
    distances.for_each(|distance| *distance = (*distance - shift).rem_euclid(lap));
}

/// The radians by which the road turns on the grid of a line at this station.
fn bend(road: &Road, line: isize) -> f64 {
    let [behind, ahead] = GRID.map(|metres| road.steps(metres * road.scale).min(road.stations.len() as isize / 8));
    (line - behind..line + ahead)
        .map(|index| road.stations[road.series().held(index)].curvature.abs() * road.step)
        .sum()
}

/// The best distance for the line within `reach` of `middle`.
fn straightest(road: &Road, middle: f64, reach: f64) -> f64 {
    let cost = |line: &isize| bend(road, *line) + OFF_CENTRE * (road.distance_at(*line) - middle).abs() / road.scale;
    let lines = (road.nearest_to(middle - reach)..=road.nearest_to(middle + reach)).step_by(BEAT);
    lines.min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(middle, |line| road.distance_at(line))
}

/// `None` on a ring, which is no straighter in one place than in another.
fn longest_straight(road: &Road) -> Option<f64> {
    let raw: Vec<f64> = road.stations.iter().map(|station| station.curvature).collect();
    let curvatures = road.series().blurred(&raw, 10.0);
    let gentlest = curvatures.iter().fold(f64::INFINITY, |least, it| it.abs().min(least));
    let limit = (1.0 / (STRAIGHT_RADIUS * road.scale)).max(1.5 * gentlest);
    let runs = road.runs(|station| (curvatures[road.index_at(station.distance)].abs() <= limit).then_some(()));
    // Of two that are as long, within a few metres, it is the first.
    let (_, run) = runs.into_iter().rev().max_by_key(|(_, run)| run.clone().count() / 16)?;
    let [from, to] = [*run.start(), *run.end()].map(|index| road.distance_at(index));
    let line = (from + ALONG_A_STRAIGHT * (to - from)).max(from + GRID[0] * road.scale).min(to);
    (run.count() < road.stations.len()).then_some(line)
}
