//! The land's height at any place, once roads, lakes and clearings have had their way with it.

use std::collections::BTreeSet;

use glam::{DVec2, I64Vec2};
use paddock_pipeline::Result;

use super::Land;
use super::lie::Lie;
use crate::track::bridge::DECK_DEPTH;
use crate::track::network::Network;
use crate::track::road::Station;
use crate::track::series::{mix, smoothstep};
use crate::track::verge::Verge;

/// Metres from a road within which it has cuttings and embankments.
const EARTHWORKS: f64 = 150.0;
/// Metres from a road past which the nearest verge is taken to be that of the nearest station.
const CLOSE: f64 = 20.0;
/// A cutting that is lower than this many metres is overgrown, and not bare.
const BARE_CUTTING: f64 = 1.5;
/// The bank round a clearing is at least this many times as wide as it is high, up to the earthworks' reach.
const CLEARING_RUN: f64 = 4.0;
/// The distant hills reach their full height in this share of the land's extent.
const RIM_RISE: f64 = 0.8;

/// The squares of the map that have road in them. The land is these and their neighbours, so its edge and its distant
/// hills stay put until a road enters another. The origin is in the middle of one.
struct Tiles {
    size: f64,
    taken: BTreeSet<[i64; 2]>,
}

impl Tiles {
    fn holding(&self, point: DVec2) -> I64Vec2 {
        (point / self.size).round().as_i64vec2()
    }

    fn around(tile: I64Vec2) -> impl Iterator<Item = I64Vec2> {
        (0..9).map(move |nth| tile + I64Vec2::new(nth / 3 - 1, nth % 3 - 1))
    }

    /// From 0 in a tile with road to 1 near the land's edge.
    fn far(&self, point: DVec2) -> f64 {
        let (own, is_taken) = (self.holding(point), |tile: &I64Vec2| self.taken.contains(&tile.to_array()));
        if is_taken(&own) {
            return 0.0;
        }
        let away = |tile: I64Vec2| ((point / self.size - tile.as_dvec2()).abs() - 0.5).max(DVec2::ZERO).length();
        smoothstep(Self::around(own).filter(is_taken).map(away).fold(1.0, f64::min) / RIM_RISE)
    }
}

/// The land at one place.
#[derive(Clone, Copy)]
pub(in crate::track) struct HeightSample {
    pub(in crate::track) height: f64,
    /// Metres from the nearest verge's outer edge, and from its tarmac, if any is in sight.
    pub(in crate::track) beyond: f64,
    pub(in crate::track) from_road: f64,
    /// Radians, if the place is on the face of a cutting.
    pub(in crate::track) slope: Option<f64>,
}

pub(in crate::track) struct Landscape<'a> {
    pub(in crate::track) land: &'a Land,
    pub(in crate::track) network: &'a Network,
    lie: Option<Lie<'a>>,
    tiles: Tiles,
    /// Metres within which the nearest road matters.
    sight: f64,
}

fn grounded(station: &Station, _side: usize, verge: &Verge) -> f64 {
    if station.deck { f64::NEG_INFINITY } else { verge.outer }
}

impl<'a> Landscape<'a> {
    /// Gives each lake its level, if it has none.
    pub(in crate::track) fn new(land: &'a mut Land, network: &'a Network) -> Result<Self> {
        let mut tiles = Tiles { size: land.extent, taken: BTreeSet::new() };
        let roads = network.roads.iter().flat_map(|road| road.stations.iter().map(|station| station.at));
        let areas = land.clearings.iter().map(|it| it.area).chain(land.lakes.iter().map(|lake| lake.bounds));
        let places = roads.chain(areas.flat_map(|area| area.outline(land.extent / 4.0)));
        let mut taken: Vec<[i64; 2]> = places.map(|point| tiles.holding(point).to_array()).collect();
        taken.dedup();
        tiles.taken.extend(taken);
        let own = |point: DVec2| land.relief.height(point, |point| tiles.far(point));
        let lie = (!land.relief.is_mapped()).then(|| Lie::new(network, own));
        for lake in &mut land.lakes {
            let dry = |at| land.relief.height(at, |at| tiles.far(at)) + lie.as_ref().map_or(0.0, |lie| lie.rise(at));
            lake.level = lake.level.or_else(|| Some(lake.outline(0.0, 20.0).map(dry).fold(f64::MAX, f64::min) - 0.5));
            network.roads.iter().try_for_each(|road| lake.check(road))?;
        }
        for water in &mut land.waters {
            let dry = |at| land.relief.height(at, |at| tiles.far(at)) + lie.as_ref().map_or(0.0, |lie| lie.rise(at));
            water.settle(dry, &network.roads);
        }
        for (index, lake) in land.lakes.iter().enumerate() {
            land.lakes[..index].iter().try_for_each(|earlier| lake.check_beside(earlier))?;
        }
        let sight = land.layers.sight().max(EARTHWORKS * network.main().scale);
        Ok(Self { land, network, lie, tiles, sight })
    }

    /// The corners of each square of the land.
    pub(in crate::track) fn tiles(&self) -> impl Iterator<Item = [DVec2; 2]> {
        let all = self.tiles.taken.iter().flat_map(|tile| Tiles::around((*tile).into())).map(|tile| tile.to_array());
        let corners = |tile| [-0.5, 0.5].map(|by| (I64Vec2::from(tile).as_dvec2() + by) * self.tiles.size);
        all.collect::<BTreeSet<_>>().into_iter().map(corners)
    }

    /// Metres from the nearest lake.
    pub(in crate::track) fn ashore(&self, point: DVec2) -> f64 {
        self.land.lakes.iter().map(|lake| lake.ashore(point)).fold(f64::INFINITY, f64::min)
    }

    /// The same, from any water at all.
    pub(in crate::track) fn clear_of_water(&self, point: DVec2) -> f64 {
        self.land.waters.iter().map(|water| water.ashore(point)).fold(self.ashore(point), f64::min)
    }

    /// The height before any earthworks.
    pub(in crate::track) fn natural(&self, point: DVec2) -> f64 {
        let own = self.land.relief.height(point, |point| self.tiles.far(point));
        let dry = own + self.lie.as_ref().map_or(0.0, |lie| lie.rise(point));
        // The sea is first in the list, and has the last word.
        let dry = self.land.waters.iter().rfold(dry, |height, water| water.press(point, height));
        self.land.lakes.iter().fold(dry, |height, lake| lake.press(point, height))
    }

    /// The rise over run of the bank that joins a verge to land that is `rise` above it.
    pub(in crate::track) fn bank(&self, rise: f64) -> f64 {
        if rise > 0.0 { self.land.cutting } else { self.land.embankment }
    }

    /// The land at `point`, if `is_wanted` accepts its distance beyond the nearest verge. That is exact up to `sight`.
    pub(in crate::track) fn sample(
        &self,
        point: DVec2,
        sight: f64,
        is_wanted: impl Fn(f64) -> bool,
    ) -> Option<HeightSample> {
        let (network, scale, sight) = (self.network, self.network.main().scale, sight.max(self.sight));
        let nearest = network.nearest_centre(None, point, sight + network.reach).and_then(|(key, away)| {
            if away > network.reach + CLOSE * scale && !network.station(key).deck {
                return Some((key, network.beyond(key, point, grounded)));
            }
            network.nearest(point, sight, grounded)
        });
        let beyond = nearest.map_or(sight, |(_, beyond)| beyond.min(sight));
        if !is_wanted(beyond) {
            return None;
        }
        let mut sample = HeightSample { height: self.natural(point), beyond, from_road: sight, slope: None };
        if let Some((key, _)) = nearest.filter(|_| beyond < sight) {
            let (station, side) = (network.station(key), network.station(key).side_of(point));
            let verge = station.height_beside(side, f64::INFINITY);
            let rise = sample.height - verge;
            let most = self.bank(rise) * beyond;
            sample.from_road = beyond + network.verge(key, point).outer - station.widths[side];
            if rise.abs() > most && beyond < EARTHWORKS * scale {
                sample.height = verge + most.copysign(rise);
                sample.slope = (rise > BARE_CUTTING * scale).then(|| libm::atan(self.land.cutting));
            }
        }
        for clearing in &self.land.clearings {
            let outside = clearing.area.distance(point);
            let bank = (CLEARING_RUN * (sample.height - clearing.height).abs()).min(EARTHWORKS).max(clearing.bank);
            let share = smoothstep(outside / bank.min(outside + beyond).max(1e-3));
            sample.height = mix(clearing.height, sample.height, share);
            sample.slope = sample.slope.filter(|_| share == 1.0);
        }
        // Where decks are stacked, the nearest may not be the lowest.
        network.decks_near(point, self.land.cell * scale, |deck, beside| {
            let underside = deck.height - deck.crossfall.abs() * deck.widest() - DECK_DEPTH;
            sample.height = sample.height.min(underside - 0.5 + beside.max(0.0) / 2.0);
        });
        Some(sample)
    }
}
