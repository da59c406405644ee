//! How far each station can reach sideways before it meets other road.
//!
//! A sideways offset folds where it passes the centreline's medial axis: the points that are equally near to two
//! parts of the road. Lines drawn square from the centreline never cross before they reach that axis, so whatever
//! is kept short of it cannot fold, or run into a neighbouring straight. The distance to the axis is the radius of
//! the largest circle that touches the centreline at the station and holds no other station.

use super::bridge::{DECK_DEPTH, HEADROOM, are_strangers};
use super::nearby::{Key, Nearby};
use super::road::{Road, SIGN};

/// The share of the way to a corner's centre that is used. Cross-sections are crowded to nothing at the centre.
const CORNER_SHARE: f64 = 0.9;
/// Metres left between neighbours' verges, which is more than their meshes stray from the true curve.
const GAP: f64 = 0.3;
/// A deck at least this many metres above a road is out of its way.
const OVERHEAD: f64 = HEADROOM + DECK_DEPTH - 0.05;
/// The most, in metres, that the wider of two neighbours is favoured by.
const MOST_FAVOUR: f64 = 4.0;

/// Distances from the centreline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    /// As limited by the corner that the station is in or near.
    pub(super) corner: f64,
    /// As limited by another stretch or another road.
    pub(super) neighbour: f64,
}

/// Whether there is air under a station. A deck's first and last stand on its abutments, which take up ground.
fn is_aloft(roads: &[Road], key: Key) -> bool {
    let road = &roads[key.road];
    (-2..=2).all(|by| road.stations[road.series().shifted(key.index, by)].deck)
}

/// The room on one side of a station. Limits beyond `wanted` may be missed.
pub(super) fn measure(roads: &[Road], nearby: &Nearby, here: Key, side: usize, wanted: f64) -> Room {
    let road = &roads[here.road];
    let station = &road.stations[here.index];
    let (outward, radius) = (station.left * SIGN[side], (wanted + GAP) / CORNER_SHARE);
    let mut room = Room { corner: f64::INFINITY, neighbour: f64::INFINITY };
    nearby.around(station.at + outward * radius, radius + MOST_FAVOUR, |key| {
        let other = &roads[key.road].stations[key.index];
        let chord = other.at - station.at;
        let (ahead, squared) = (chord.dot(outward), chord.length_squared());
        let rise = other.height - station.height;
        if ahead <= 1e-9
            || other.is_gap
            || rise.abs() > OVERHEAD && is_aloft(roads, if rise > 0.0 { key } else { here })
        {
            return;
        }
        let apart = squared.sqrt();
        if !are_strangers(roads, here, key, apart) {
            room.corner = room.corner.min(CORNER_SHARE * squared / (2.0 * ahead));
            return;
        }
        // Neighbours share the ground between their edges, not between their centrelines.
        let limit = MOST_FAVOUR.min(apart / 2.0);
        let favour = (other.widths[other.side_of(station.at)] - station.widths[side]).clamp(-limit, limit);
        if ahead + favour > 0.0 {
            let meeting = (squared - favour * favour) / (2.0 * (ahead + favour));
            room.neighbour = room.neighbour.min(meeting - GAP * road.scale / 2.0);
        }
    });
    room
}
