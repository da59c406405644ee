//! Brings the land to the roads' heights near them, and leaves it alone further off.
//!
//! Pegs along each road record how far it is above the land's own height. A place takes their mean by inverse distance
//! (Shepard 1968), with weights that fall to nothing at each peg's reach, so no edit is felt beyond that.

use glam::DVec2;

use crate::track::network::Network;
use crate::track::series::smoothstep;

/// Stations from one peg to the next.
const PEG_SPACING: usize = 16;
/// Pegs within about this many metres of a place all have a say in its height.
const SOFTENING: f64 = 30.0;
/// The least and the most metres that a peg reaches. Between them it reaches so many times its rise, which keeps the
/// hill under a high road to about 35 degrees.
const REACH: [f64; 2] = [180.0, 3000.0];
const RUN_FOR_RISE: f64 = 2.2;
/// Runs of road with no more stations than this are not searched further.
const SHORT_RUN: usize = 128;

struct Peg {
    station: usize,
    at: DVec2,
    rise: f64,
    /// One over the square of its reach.
    falloff: f64,
}

pub(super) struct Lie<'a> {
    network: &'a Network,
    /// By road.
    pegs: Vec<Vec<Peg>>,
    furthest: f64,
}

impl<'a> Lie<'a> {
    /// `own` gives the land's own height.
    pub(super) fn new(network: &'a Network, own: impl Fn(DVec2) -> f64) -> Self {
        let (mut pegs, mut furthest) = (Vec::new(), 0.0_f64);
        for road in &network.roads {
            let stations = road.stations.iter().enumerate();
            let stations = stations.filter(|(index, it)| *index == 0 || it.since_anchor.is_multiple_of(PEG_SPACING));
            let on_road = stations.map(|(index, station)| {
                let rise = station.height - station.lift - own(station.at);
                let reach = (RUN_FOR_RISE * rise.abs()).clamp(REACH[0] * network.main().scale, REACH[1]);
                furthest = furthest.max(reach);
                Peg { station: index, at: station.at, rise, falloff: 1.0 / (reach * reach) }
            });
            pegs.push(on_road.collect());
        }
        Self { network, pegs, furthest }
    }

    /// How far the roads raise the land at `point`.
    pub(super) fn rise(&self, point: DVec2) -> f64 {
        let softening = SOFTENING * self.network.main().scale;
        let (mut sum, mut weights, mut nearest) = (0.0, 0.0, 1.0_f64);
        self.network.nearby.descend(point, |run| {
            let is_near = run.within(point, self.furthest);
            if !is_near || run.stations.len() > SHORT_RUN {
                return is_near;
            }
            let pegs = &self.pegs[run.road];
            let pegs = &pegs[pegs.partition_point(|peg| peg.station < run.stations.start)..];
            for peg in pegs.iter().take_while(|peg| peg.station < run.stations.end) {
                let squared = peg.at.distance_squared(point);
                let out = (squared * peg.falloff).min(1.0);
                let root = (1.0 - out) / (squared + softening * softening);
                (sum, weights, nearest) = (sum + root * root * peg.rise, weights + root * root, nearest.min(out));
            }
            false
        });
        if weights > 0.0 { sum / weights * (1.0 - smoothstep((nearest.sqrt() - 0.1) / 0.9)) } else { 0.0 }
    }
}
