//! Joins a side road to another road, at an end or where it crosses. A crossroads is two junctions, back to back.
//!
//! The side road is cut short of the other's tarmac. The mouth between them is bounded by the side road's last
//! station, a fillet on either hand, and the other road's edge, so it shares its corners with both.

use glam::{DVec2, Vec3};

use super::nearby::{Key, Nearby};
use super::road::{LEFT, RIGHT, Road, SIDES, Station};
use super::series::{mix, smoothstep};
use super::survey::{Fault, to_world};

/// A fillet starts this many widths of the side road before the two edges would meet.
const FILLET: f64 = 1.1;
const FILLET_PIECES: usize = 8;
/// Metres that a fillet keeps from the other road until it lands.
const FILLET_CLEARANCE: f64 = 0.12;
/// Metres of side road over which its height is brought to the other's.
const BLEND: f64 = 50.0;

pub(super) struct Junction {
    /// The road that is joined, and on which side.
    pub(super) through: usize,
    pub(super) side: usize,
    pub(super) branch: usize,
    /// Whether the side road finishes here, or starts.
    pub(super) at_end: bool,
    /// The side road's station at the mouth.
    pub(super) tip: usize,
    /// How far the side road was raised to meet the other.
    pub(super) rise: f64,
    /// For each side of the side road: from its last station to the other road's edge, without either end.
    fillets: [Vec<DVec2>; 2],
    /// For each side of the side road: the other road's station at which the fillet lands.
    pub(super) landings: [usize; 2],
}

/// Joins each end of `roads[branch]` that lies on an earlier road, cutting it short. With `crossroads`, it is also
/// broken wherever it crosses one.
pub(super) fn join(roads: &mut [Road], branch: usize, crossroads: bool) -> Result<Vec<Junction>, Fault> {
    let (earlier, rest) = roads.split_at_mut(branch);
    let widest = earlier.iter().flat_map(|road| &road.stations).map(Station::widest).fold(0.0, f64::max);
    let (road, others) = (&mut rest[0], Others { roads: earlier, nearby: Nearby::new(earlier), widest });
    let mut junctions = Vec::new();
    if let Some(junction) = others.meet(road, branch, 0, false)? {
        let cut = road.stations[junction.tip].distance;
        road.stations.drain(..junction.tip);
        road.stations.iter_mut().for_each(|station| station.distance -= cut);
        road.waypoints.iter_mut().for_each(|(_, distance)| *distance -= cut);
        junctions.push(Junction { tip: 0, ..junction });
    }
    if let Some(junction) = others.meet(road, branch, road.stations.len() - 1, true)? {
        road.stations.truncate(junction.tip + 1);
        junctions.push(junction);
    }
    let (mut index, mut last_tip) = (if crossroads { 1 } else { road.stations.len() }, 0);
    while index + 1 < road.stations.len() {
        let depth = |index: usize| others.beyond_edge(road.stations[index].at).1;
        if depth(index) <= depth(index + 1)
            && let Some(arriving) = others.meet(road, branch, index, true)?
            && let Some(leaving) = others.meet(road, branch, index, false)?
        {
            if arriving.tip < last_tip + 2 {
                return Err(Fault::at(
                    road.stations[index].place,
                    "this crossroads is too near the junction before it",
                ));
            }
            for station in &mut road.stations[arriving.tip + 1..leaving.tip] {
                (station.is_gap, station.mouth) = (true, [true; 2]);
            }
            (index, last_tip) = (leaving.tip, leaving.tip);
            junctions.extend([arriving, leaving]);
        }
        index += 1;
    }
    for junction in &junctions {
        for index in junction.opening(roads).collect::<Vec<_>>() {
            roads[junction.through].stations[index].mouth[junction.side] = true;
        }
        roads[branch].stations[junction.tip].mouth = [true; 2];
    }
    junctions.iter_mut().for_each(|junction| junction.rise = junction.level(roads));
    Ok(junctions)
}

/// The roads that a side road may join.
struct Others<'a> {
    roads: &'a [Road],
    nearby: Nearby,
    widest: f64,
}

impl Others<'_> {
    fn beyond_edge(&self, point: DVec2) -> (Key, f64) {
        let measure = |key: Key| {
            let station = &self.roads[key.road].stations[key.index];
            station.at.distance(point) - station.widths[station.side_of(point)]
        };
        self.nearby
            .least(point, self.widest, f64::INFINITY, measure)
            .unwrap_or((Key { road: 0, index: 0 }, f64::INFINITY))
    }

    /// The junction that `road` makes by finishing or starting at its station `end`, if that is on another road.
    fn meet(&self, road: &Road, branch: usize, end: usize, at_end: bool) -> Result<Option<Junction>, Fault> {
        let count = if at_end { end + 1 } else { road.stations.len() - end };
        let index = |steps: usize| if at_end { end - steps } else { end + steps };
        let (from_tip, beyond_edge) = (|steps: usize| &road.stations[index(steps)], |point| self.beyond_edge(point));
        let (Key { road: through, .. }, outside) = beyond_edge(from_tip(0).at);
        if outside > 0.0 {
            return Ok(None);
        }
        let (other, fillet) = (&self.roads[through], FILLET * from_tip(0).width());
        let refused = |cause: &str, hint: &str| Fault::at(from_tip(0).place, cause).hint(hint);
        let too_short = || refused("the side road never gets clear of the road that it joins", "make it longer");
        let lead = road.steps(fillet).max(2) as usize;
        let clear_from = |side| (0..count).find(|&steps| beyond_edge(from_tip(steps).edge(side)).1 > 0.0);
        let [Some(left), Some(right)] = SIDES.map(clear_from) else { return Err(too_short()) };
        let (meets, cut) = ([left, right], left.max(right) + lead);
        if cut + 4 > count {
            return Err(too_short());
        }
        let corners = SIDES.map(|side| from_tip(meets[side]).edge(side));
        let keys = corners.map(|corner| beyond_edge(corner).0);
        let sides =
            SIDES.map(|side| other.stations[keys[side].index.min(other.stations.len() - 1)].side_of(corners[side]));
        if keys.iter().any(|key| key.road != through) || sides[LEFT] != sides[RIGHT] {
            return Err(refused(
                "the side road's edges do not both meet one edge of the road",
                "end it on the centreline, more squarely",
            ));
        }
        // Arriving from the other road's left, one's own left hand is further along it.
        let onwards = if (sides[LEFT] == LEFT) == at_end { [1, -1] } else { [-1, 1] };
        let landing =
            |side: usize| other.series().get(keys[side].index as isize + onwards[side] * other.steps(fillet).max(2));
        let [Some(left), Some(right)] = SIDES.map(landing) else {
            return Err(refused("the side road joins too near the other road's end", "move the junction along"));
        };
        let landings = [left, right];
        let fillets = SIDES.map(|side| {
            let (start, end) =
                (from_tip(meets[side] + lead).edge(side), other.stations[landings[side]].edge(sides[LEFT]));
            let straight = (meets[side] + lead..cut).rev().map(|steps| from_tip(steps).edge(side));
            let curve = (1..FILLET_PIECES).map(|piece| {
                let t = piece as f64 / FILLET_PIECES as f64;
                mix(mix(start, corners[side], t), mix(corners[side], end, t), t)
            });
            // On the outside of a bend, the curve would cut across the other road's edge.
            let off_the_road = |point: DVec2| {
                let (key, beyond) = beyond_edge(point);
                let away = (point - self.roads[key.road].stations[key.index].at).normalize_or_zero();
                point + away * (FILLET_CLEARANCE * road.scale - beyond).max(0.0)
            };
            straight.chain(curve).map(off_the_road).collect()
        });
        let junction =
            Junction { through, side: sides[LEFT], branch, at_end, tip: index(cut), rise: 0.0, fillets, landings };
        if junction.opening(self.roads).any(|index| other.stations[index].mouth[junction.side]) {
            return Err(refused("this junction overlaps another", "move it along the road"));
        }
        Ok(Some(junction))
    }
}

impl Junction {
    /// The other road's stations along the mouth, in driving order.
    pub(super) fn opening(&self, roads: &[Road]) -> impl Iterator<Item = usize> + use<> {
        let series = roads[self.through].series();
        let steps = series.signed_steps(self.landings[LEFT], self.landings[RIGHT]);
        let first = self.landings[if steps > 0 { LEFT } else { RIGHT }];
        (0..=steps.abs()).map(move |step| series.shifted(first, step))
    }

    /// The height of the other road's edge nearest to `point`.
    fn edge_height(&self, roads: &[Road], point: DVec2) -> f64 {
        let stations = self.opening(roads).map(|index| &roads[self.through].stations[index]);
        let nearest = stations.min_by(|a, b| a.at.distance_squared(point).total_cmp(&b.at.distance_squared(point)));
        nearest.map_or(0.0, |station| station.height_beside(self.side, f64::INFINITY))
    }

    /// Brings the side road to the height and slope of the edge that it meets. Returns how far it rose.
    pub(super) fn level(&self, roads: &mut [Road]) -> f64 {
        let tip = self.tip;
        let last = roads[self.branch].stations[tip];
        let [left, right] = SIDES.map(|side| self.edge_height(roads, last.edge(side)));
        let crossfall = (left - right) / last.width();
        let rise = left - crossfall * last.widths[LEFT] - last.height;
        let road = &mut roads[self.branch];
        // It stops short of the next junction, which has a height of its own to meet.
        let away = |steps: usize| if self.at_end { tip.checked_sub(steps) } else { Some(tip + steps) };
        let own = (0..).map_while(away).take_while(|&at| road.stations.get(at).is_some_and(|station| !station.is_gap));
        let own: Vec<usize> = own.collect();
        let reach = (BLEND.max(20.0 * rise.abs()) / road.step).min(own.len() as f64 - 1.0).max(1.0);
        for index in own {
            let (station, share) = (&mut road.stations[index], 1.0 - smoothstep(index.abs_diff(tip) as f64 / reach));
            station.height += rise * share;
            station.crossfall += (crossfall - last.crossfall) * share;
        }
        rise
    }

    /// The points of one side's fillet, from the side road to the other road.
    pub(super) fn fillet(&self, roads: &[Road], side: usize) -> Vec<Vec3> {
        self.fillets[side].iter().map(|&point| to_world(point, self.edge_height(roads, point))).collect()
    }
}
