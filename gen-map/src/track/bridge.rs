//! Where two stretches of road cross, raises one over the other.

use std::ops::RangeInclusive;

use super::nearby::{Key, Nearby};
use super::road::{Road, Station, Structure};
use super::series::smoothstep;
use super::survey::Fault;

/// Metres of air under a deck. A lorry needs 4.5; the rest allows for the road between stations.
pub(super) const HEADROOM: f64 = 4.6;
/// From the road's surface to the deck's underside.
pub(super) const DECK_DEPTH: f64 = 0.7;
/// Metres of deck beyond the lower road's tarmac, for its rails and a bank.
const SIDE_SPAN: f64 = 14.0;
/// The grades of a ramp at its steepest: the one wanted, and the worst that is accepted.
const RAMP_GRADES: [f64; 2] = [0.055, 0.3];
/// Stretches that lie on each other for longer than this, in metres, are one road recorded twice.
const LONGEST_OVERLAP: f64 = 400.0;
/// Metres. A map's bridge that is shorter is a culvert.
const SHORTEST_BRIDGE: f64 = 8.0;
const MOST_BRIDGES: usize = 500;
/// One ramp may lift the lower road of another crossing, which must then be lifted again.
const PASSES: usize = 6;

/// Stations of one road. On a circuit the indices may run past either end.
#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub(super) road: usize,
    pub(super) range: RangeInclusive<isize>,
}

impl Stretch {
    fn of(key: Key) -> Self {
        Self { road: key.road, range: key.index as isize..=key.index as isize }
    }

    fn stations<'a>(&self, roads: &'a [Road]) -> impl Iterator<Item = &'a Station> + use<'a> {
        let road = &roads[self.road];
        self.range.clone().map(|index| &road.stations[road.series().held(index)])
    }

    /// What carries its middle.
    fn structure(&self, roads: &[Road]) -> Structure {
        self.stations(roads).nth(self.range.clone().count() / 2).map_or(Structure::None, |station| station.structure)
    }

    /// Whether both start and end within a few stations of each other.
    fn is_like(&self, roads: &[Road], other: &Self) -> bool {
        let series = roads[self.road].series();
        let is_near = |a: &isize, b: &isize| series.signed_steps(series.held(*a), series.held(*b)).abs() <= 2;
        self.road == other.road
            && is_near(self.range.start(), other.range.start())
            && is_near(self.range.end(), other.range.end())
    }

    /// The stretch grown to take in `key`, if that is on it or just beyond.
    fn joined(&self, roads: &[Road], key: Key) -> Option<Self> {
        let (start, end, series) = (*self.range.start(), *self.range.end(), roads[self.road].series());
        let index = (key.road == self.road).then(|| start + series.signed_steps(series.held(start), key.index))?;
        let slack = roads[self.road].steps(2.0 * roads[self.road].stations[key.index].width());
        let range = start.min(index)..=end.max(index);
        (start - slack..=end + slack).contains(&index).then_some(Self { range, ..*self })
    }
}

/// Whether two stations are far apart along the road for how near they are in plan.
pub(super) fn are_strangers(roads: &[Road], a: Key, b: Key, apart: f64) -> bool {
    let road = &roads[a.road];
    a.road != b.road || road.series().signed_steps(a.index, b.index).abs() as f64 * road.step > 2.0 * apart
}

/// Lifts roads over one another and marks their decks. Returns the decks. A fault comes with its road's index.
pub(super) fn raise(roads: &mut [Road], nearby: &Nearby) -> Result<Vec<Stretch>, (usize, Fault)> {
    let mut crossings = find(roads, nearby)?;
    for pair in &mut crossings {
        *pair = [spanning(roads, &pair[0], &pair[1]), spanning(roads, &pair[1], &pair[0])];
    }
    // A crossing on the start line is found from both ends of the lap.
    let mut distinct: Vec<[Stretch; 2]> = Vec::new();
    for pair in crossings {
        let is_same = |[a, b]: &[Stretch; 2]| {
            [[a, b], [b, a]].iter().any(|[a, b]| a.is_like(roads, &pair[0]) && b.is_like(roads, &pair[1]))
        };
        if !distinct.iter().any(is_same) {
            distinct.push(pair);
        }
    }
    let mut crossings = distinct;
    for pass in 0.. {
        let mut settled = true;
        for pair in &mut crossings {
            let [first, second] = [&pair[0], &pair[1]].map(|stretch| stretch.structure(roads));
            if first < second
                || first == second && shortfall(roads, &pair[1], &pair[0]) < shortfall(roads, &pair[0], &pair[1]) - 0.5
            {
                pair.swap(0, 1);
            }
            let [upper, lower] = &*pair;
            let rise = shortfall(roads, upper, lower);
            if rise > 1e-6 {
                settled = false;
                if pass == PASSES || !lift(roads, upper, lower, rise) {
                    let cause = "the road crosses itself here, with too little length for a bridge's ramps";
                    let hint =
                        "if the points are of a scale model, give a `scale` (--scale 10); otherwise widen the loop";
                    return Err(fault_on(roads, upper, cause, hint));
                }
            }
        }
        if settled {
            break;
        }
    }
    let mut decks: Vec<Stretch> = crossings.into_iter().map(|[upper, _]| upper).collect();
    let mark = |roads: &mut [Road], deck: &Stretch| {
        let series = roads[deck.road].series();
        deck.range.clone().for_each(|index| roads[deck.road].stations[series.held(index)].deck = true);
    };
    decks.iter().for_each(|deck| mark(roads, deck));
    // The map's own bridges, over what is not one of these roads. Each needs plain road at both ends.
    for (_, range) in roads[0].runs(|station| (station.structure == Structure::Bridge).then_some(())) {
        let (road, count) = (&roads[0], range.clone().count());
        let is_plain = |index: usize| !road.stations[index].deck && road.stations[index].mouth == [false; 2];
        let has_room =
            (range.start() - 3..=range.end() + 3).all(|index| road.series().get(index).is_some_and(is_plain));
        if has_room && (road.steps(SHORTEST_BRIDGE * road.scale) as usize..road.stations.len() - 6).contains(&count) {
            decks.push(Stretch { road: 0, range });
            mark(roads, &decks[decks.len() - 1]);
        }
    }
    Ok(decks)
}

fn fault_on(roads: &[Road], stretch: &Stretch, cause: &str, hint: &str) -> (usize, Fault) {
    let road = &roads[stretch.road];
    let middle = road.series().held((stretch.range.start() + stretch.range.end()) / 2);
    (stretch.road, Fault::at(road.stations[middle].place, cause).hint(hint))
}

/// Pairs of stretches, the later first, that overlap by more than narrowing them could mend.
fn find(roads: &[Road], nearby: &Nearby) -> Result<Vec<[Stretch; 2]>, (usize, Fault)> {
    let mut crossings: Vec<[Stretch; 2]> = Vec::new();
    let mut met = Vec::new();
    for (road, index) in roads.iter().enumerate().flat_map(|(at, road)| (0..road.stations.len()).map(move |i| (at, i)))
    {
        let (here, station) = (Key { road, index }, &roads[road].stations[index]);
        let reach = station.width() / 2.0;
        nearby.around(station.at, reach, |other| {
            if (other.road, other.index) < (road, index)
                && !station.is_gap
                && !roads[other.road].stations[other.index].is_gap
            {
                let apart = roads[other.road].stations[other.index].at.distance(station.at);
                if apart < reach && are_strangers(roads, here, other, 2.0 * reach) {
                    met.push(other);
                }
            }
        });
        for other in met.drain(..) {
            let grown = crossings.iter().enumerate().rev().find_map(|(at, [later, earlier])| {
                Some((at, [later.joined(roads, here)?, earlier.joined(roads, other)?]))
            });
            let (at, pair) = grown.unwrap_or((crossings.len(), [Stretch::of(here), Stretch::of(other)]));
            if pair[0].range.clone().count() as f64 * roads[road].step > LONGEST_OVERLAP {
                let cause =
                    format!("the road lies on top of an earlier stretch for over {LONGEST_OVERLAP} m from here");
                return Err(fault_on(roads, &pair[0], &cause, "keep one lap, or one direction, of the points"));
            }
            if at == MOST_BRIDGES {
                let cause = format!("the road crosses itself over {MOST_BRIDGES} times");
                return Err(fault_on(roads, &pair[0], &cause, "check that the points are in driving order"));
            }
            match crossings.get_mut(at) {
                Some(crossing) => *crossing = pair,
                None => crossings.push(pair),
            }
        }
    }
    Ok(crossings)
}

/// The steps that lie free before and after `stretch`: up to `other` on the same road, or to a junction's mouth.
fn free_steps(roads: &[Road], stretch: &Stretch, other: &Stretch) -> [isize; 2] {
    let (road, start, end) = (&roads[stretch.road], *stretch.range.start(), *stretch.range.end());
    let count = road.stations.len() as isize;
    let mut free = [start - other.range.end(), other.range.start() - end].map(|gap| match gap {
        _ if stretch.road != other.road => count / 2,
        _ if road.closed => gap.rem_euclid(count),
        _ if gap < 0 => isize::MAX,
        _ => gap,
    });
    for (way, (terminal, gap)) in [(0, start), (count - 1, count - 1 - end)].into_iter().enumerate() {
        if road.stations[terminal as usize].mouth == [true; 2] {
            free[way] = free[way].min(gap);
        }
    }
    free
}

/// `stretch` grown until it is well clear of `other`.
fn spanning(roads: &[Road], stretch: &Stretch, other: &Stretch) -> Stretch {
    let (road, crossed) = (&roads[stretch.road], &roads[other.road]);
    let [before, after] = free_steps(roads, stretch, other).map(|free| (free / 4).min(road.steps(LONGEST_OVERLAP)));
    let [behind, ahead] = free_steps(roads, other, stretch).map(|free| (free / 4).min(crossed.steps(LONGEST_OVERLAP)));
    let around = Stretch { range: other.range.start() - behind..=other.range.end() + ahead, ..*other };
    let is_near = |index: &isize| {
        road.series().get(*index).map(|index| &road.stations[index]).is_some_and(|station| {
            let clear = station.widest() + SIDE_SPAN * road.scale;
            around.stations(roads).any(|other| other.at.distance(station.at) < clear + other.widest())
        })
    };
    let (start, end) = (*stretch.range.start(), *stretch.range.end());
    let start = (start - before..start).rev().take_while(is_near).last().unwrap_or(start);
    let end = (end + 1..=end + after).take_while(is_near).last().unwrap_or(end);
    Stretch { range: start..=end, ..*stretch }
}

/// How far `upper` must rise to clear `lower` wherever their verges overlap.
fn shortfall(roads: &[Road], upper: &Stretch, lower: &Stretch) -> f64 {
    let tilt = |station: &Station| station.crossfall.abs() * station.widest();
    let scale = roads[upper.road].scale;
    let pairs = upper.stations(roads).flat_map(|above| lower.stations(roads).map(move |below| (above, below)));
    pairs
        .filter(|(above, below)| above.at.distance(below.at) < above.widest() + below.widest() + 4.0 * scale)
        .map(|(above, below)| below.height + tilt(below) + HEADROOM + DECK_DEPTH + tilt(above) - above.height)
        .fold(f64::NEG_INFINITY, f64::max)
}

/// Raises `upper` between two ramps. Returns false if they do not fit.
fn lift(roads: &mut [Road], upper: &Stretch, lower: &Stretch, rise: f64) -> bool {
    let free = free_steps(roads, upper, lower);
    let road = &mut roads[upper.road];
    // A smoothstep's steepest grade is one and a half times its mean.
    let [wanted, least] = RAMP_GRADES.map(|grade| road.steps(1.5 * rise / grade).max(1));
    let [up, down] = free.map(|free| free.min(wanted.max(road.steps(40.0))));
    if up.min(down) < least {
        return false;
    }
    let (start, end, series) = (*upper.range.start(), *upper.range.end(), road.series());
    for index in start - up..=end + down {
        let beyond = ((start - index) as f64 / up as f64).max((index - end) as f64 / down as f64);
        if let Some(index) = series.get(index) {
            let lift = rise * (1.0 - smoothstep(beyond));
            road.stations[index].height += lift;
            road.stations[index].lift += lift;
        }
    }
    true
}
