//! A track's roads once they are joined, bridged and given verges: all that its meshes and dressing are built on.

use glam::DVec2;

use super::bridge::{self, Stretch};
use super::footprint::Footprint;
use super::junction::Junction;
use super::nearby::{Key, Nearby};
use super::road::{Road, SIDES, Station};
use super::survey::{Fault, to_plan};
use super::verge::{self, Bands, Verge, Verges};

pub(super) struct Network {
    /// The first is the one that is raced on.
    pub(super) roads: Vec<Road>,
    pub(super) verges: Vec<Verges>,
    pub(super) junctions: Vec<Junction>,
    pub(super) decks: Vec<Stretch>,
    pub(super) nearby: Nearby,
    /// The furthest that any verge reaches from its centreline.
    pub(super) reach: f64,
}

/// For [`Network::nearest`]: the edge of a bridge's deck, and of nothing else.
pub(super) fn deck_edge(station: &Station, _side: usize, verge: &Verge) -> f64 {
    if station.deck { verge.outer } else { f64::NEG_INFINITY }
}

impl Network {
    /// `bands` has an entry for each road. A fault or a note comes with its road's index.
    pub(super) fn new(
        mut roads: Vec<Road>,
        junctions: Vec<Junction>,
        bands: &[Bands],
        notes: &mut Vec<(usize, String)>,
    ) -> Result<Self, (usize, Fault)> {
        let nearby = Nearby::new(&roads);
        let decks = bridge::raise(&mut roads, &nearby)?;
        for deck in &decks {
            let road = &roads[deck.road];
            if deck.range.clone().all(|index| road.stations[road.series().held(index)].lift > 0.0) {
                let middle = road.wrap(road.distance_at((deck.range.start() + deck.range.end()) / 2));
                notes.push((
                    deck.road,
                    format!("raised a bridge at {middle:.0} m, where the road crosses another stretch"),
                ));
            }
        }
        if !decks.is_empty() {
            junctions.iter().for_each(|junction| _ = junction.level(&mut roads));
        }
        let laid_out = bands.iter().enumerate().map(|(index, bands)| verge::lay_out(&roads, index, &nearby, bands));
        let (verges, tarmac): (Vec<Verges>, Vec<_>) = laid_out.unzip();
        let mut narrowed = 0.0;
        for (road, widths) in roads.iter_mut().zip(tarmac) {
            for (index, station) in road.stations.iter_mut().enumerate() {
                let before = station.width();
                station.widths = SIDES.map(|side| widths[side][index]);
                narrowed += if station.width() < 0.95 * before { road.step } else { 0.0 };
            }
        }
        if narrowed > 0.0 {
            notes.push((0, format!("narrowed {narrowed:.0} m of road to keep it off another stretch")));
        }
        let reach = verges.iter().flatten().flatten().map(|verge| verge.outer.max(verge.rail)).fold(0.0, f64::max);
        Ok(Self { roads, verges, junctions, decks, nearby, reach })
    }

    pub(super) fn main(&self) -> &Road {
        &self.roads[0]
    }

    pub(super) fn station(&self, key: Key) -> &Station {
        &self.roads[key.road].stations[key.index]
    }

    /// The station whose `edge`, a distance from its centreline, `point` is least far beyond, if by under `limit`.
    /// The distance is negative inside that edge.
    pub(super) fn nearest(
        &self,
        point: DVec2,
        limit: f64,
        edge: impl Fn(&Station, usize, &Verge) -> f64,
    ) -> Option<(Key, f64)> {
        self.nearby.least(point, self.reach + 1.0, limit, |key| self.beyond(key, point, &edge))
    }

    /// The station that is nearest to `point`, on one road or any, and its distance, if that is under `limit`.
    pub(super) fn nearest_centre(&self, road: Option<usize>, point: DVec2, limit: f64) -> Option<(Key, f64)> {
        self.nearby.nearest(&self.roads, road, point, limit)
    }

    pub(super) fn verge(&self, key: Key, point: DVec2) -> &Verge {
        &self.verges[key.road][self.station(key).side_of(point)][key.index]
    }

    pub(super) fn beyond(&self, key: Key, point: DVec2, edge: impl Fn(&Station, usize, &Verge) -> f64) -> f64 {
        let station = self.station(key);
        let side = station.side_of(point);
        station.at.distance(point) - edge(station, side, &self.verges[key.road][side][key.index])
    }

    /// Visits each station of a deck whose edge `point` is under `limit` beyond, with that distance.
    pub(super) fn decks_near(&self, point: DVec2, limit: f64, mut visit: impl FnMut(&Station, f64)) {
        if self.decks.is_empty() {
            return;
        }
        self.nearby.around(point, self.reach + limit, |key| {
            let beyond = self.beyond(key, point, deck_edge);
            if beyond < limit {
                visit(self.station(key), beyond);
            }
        });
    }

    /// Whether `point` is at least `margin` beyond every station's `edge`.
    pub(super) fn is_clear(&self, point: DVec2, margin: f64, edge: impl Fn(&Station, usize, &Verge) -> f64) -> bool {
        self.nearest(point, margin, edge).is_none()
    }

    /// The ground that each junction's mouth covers.
    pub(super) fn mouths(&self) -> impl Iterator<Item = Footprint> {
        self.junctions.iter().map(|junction| {
            let (through, tip) = (&self.roads[junction.through], junction.tip);
            let edge: Vec<DVec2> =
                junction.opening(&self.roads).map(|at| through.stations[at].edge(junction.side)).collect();
            let fillets = SIDES.into_iter().flat_map(|side| junction.fillet(&self.roads, side)).map(to_plan);
            let tip = SIDES.map(|side| self.roads[junction.branch].stations[tip].edge(side));
            let axis = (edge[edge.len() - 1] - edge[0]).normalize_or(DVec2::X);
            Footprint::around(axis, edge.into_iter().chain(fillets).chain(tip)).grown(through.scale)
        })
    }
}
