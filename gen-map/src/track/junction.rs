//! Joins the end of a side road to another road.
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
/// Metres of side road over which its height is brought to the other's.
const BLEND: f64 = 50.0;

pub(super) struct Junction {
    /// The road that is joined, and on which side.
    pub(super) through: usize,
    pub(super) side: usize,
    pub(super) branch: usize,
    /// Whether the side road finishes here, or starts.
    pub(super) at_end: bool,
    /// For each side of the side road: from its last station to the other road's edge, without either end.
    fillets: [Vec<DVec2>; 2],
    /// For each side of the side road: the other road's station at which the fillet lands.
    pub(super) landings: [usize; 2],
}

/// Joins each end of `roads[branch]` that lies on an earlier road, cutting it short.
pub(super) fn join(roads: &mut [Road], branch: usize) -> Result<Vec<Junction>, Fault> {
    let (earlier, rest) = roads.split_at_mut(branch);
    let (road, nearby) = (&mut rest[0], Nearby::new(earlier));
    let widest = earlier.iter().flat_map(|road| &road.stations).map(Station::widest).fold(0.0, f64::max);
    let beyond_edge = |point: DVec2| {
        let measure = |key: Key| {
            let station = &earlier[key.road].stations[key.index];
            station.at.distance(point) - station.widths[station.side_of(point)]
        };
        nearby.least(point, widest, f64::INFINITY, measure).unwrap_or((Key { road: 0, index: 0 }, f64::INFINITY))
    };
    let mut junctions = Vec::new();
    for at_end in [false, true] {
        let count = road.stations.len();
        let from_tip = |steps: usize| &road.stations[if at_end { count - 1 - steps } else { steps }];
        let (Key { road: through, .. }, outside) = beyond_edge(from_tip(0).at);
        if outside > 0.0 {
            continue;
        }
        let (other, fillet) = (&earlier[through], FILLET * from_tip(0).width());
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
            straight.chain(curve).filter(|&point| beyond_edge(point).1 > 0.1 * road.scale).collect()
        });
        let junction = Junction { through, side: sides[LEFT], branch, at_end, fillets, landings };
        if junction.opening(earlier).any(|index| other.stations[index].mouth[junction.side]) {
            return Err(refused("this junction overlaps another", "move it along the road"));
        }
        if at_end {
            road.stations.truncate(count - cut);
        } else {
            road.stations.drain(..cut);
            road.waypoints.iter_mut().for_each(|(_, distance)| *distance -= cut as f64 * road.step);
        }
        junctions.push(junction);
    }
    for junction in &junctions {
        for index in junction.opening(roads).collect::<Vec<_>>() {
            roads[junction.through].stations[index].mouth[junction.side] = true;
        }
        let tip = junction.tip(roads);
        roads[branch].stations[tip].mouth = [true; 2];
        junction.level(roads);
    }
    Ok(junctions)
}

impl Junction {
    /// The side road's station at the mouth.
    pub(super) fn tip(&self, roads: &[Road]) -> usize {
        if self.at_end { roads[self.branch].stations.len() - 1 } else { 0 }
    }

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

    /// Brings the side road to the height and slope of the edge that it meets.
    pub(super) fn level(&self, roads: &mut [Road]) {
        let tip = self.tip(roads);
        let last = roads[self.branch].stations[tip];
        let [left, right] = SIDES.map(|side| self.edge_height(roads, last.edge(side)));
        let crossfall = (left - right) / last.width();
        let rise = left - crossfall * last.widths[LEFT] - last.height;
        let road = &mut roads[self.branch];
        let reach = (BLEND.max(20.0 * rise.abs()) / road.step).min(road.stations.len() as f64 - 1.0);
        for (index, station) in road.stations.iter_mut().enumerate() {
            let share = 1.0 - smoothstep(index.abs_diff(tip) as f64 / reach);
            station.height += rise * share;
            station.crossfall += (crossfall - last.crossfall) * share;
        }
    }

    /// The points of one side's fillet, from the side road to the other road.
    pub(super) fn fillet(&self, roads: &[Road], side: usize) -> Vec<Vec3> {
        self.fillets[side].iter().map(|&point| to_world(point, self.edge_height(roads, point))).collect()
    }
}
