//! Chooses the points of the terrain's mesh.
//!
//! Most lie on lattices that double in spacing away from the road, so their number follows the road's length and not
//! the map's area. The rest hold the lines that a lattice would blur: the top of a cutting, the foot of an embankment
//! and the shore of a lake.

use std::collections::HashSet;

use foldhash::fast::FixedState;
use glam::{DVec2, I64Vec2};

use crate::track::land::landscape::{HeightSample, Landscape};
use crate::track::road::SIDES;
use crate::track::survey::{extents, nearest_on};

/// Each lattice but the coarsest reaches this many of its own cells from the road.
const REACH: i64 = 3;
/// The coarsest lattice has at least this many of the finest cells in its own, and at most this many across a tile.
const COARSEST: f64 = 8.0;
const ACROSS_A_TILE: f64 = 24.0;
/// Metres between the points that hold a clearing's outline.
pub(super) const CLEARING_SPACING: f64 = 6.0;
/// Stations between the points that hold the edge of a bank.
const BANK_SPACING: usize = 8;
/// Metres from the verge at which the land's height is tried, and the least rise there that makes a bank.
const PROBE: f64 = 3.0;
const LEAST_BANK: f64 = 0.7;
/// A map's shore is held by pairs of points, this many metres to each side. They are further apart by a metre for so many
/// from the road.
const QUAY: f64 = 0.4;
const SHORE_SIGHT: f64 = 60.0;

/// Offers each point with the land there. Neighbours come together, which inserts fastest.
pub(super) fn points(landscape: &Landscape, mut offer: impl FnMut(DVec2, HeightSample)) {
    let (land, network) = (landscape.land, landscape.network);
    let scale = network.main().scale;
    let finest = land.cell * scale;
    let is_coarse =
        |level: &u32| finest * f64::from(1 << level) >= (COARSEST * finest).max(land.extent / ACROSS_A_TILE);
    let coarsest = (0..24).find(is_coarse).unwrap_or(24);
    let from_clearings = |at| land.clearings.iter().map(|it| it.area.distance(at).abs()).fold(f64::INFINITY, f64::min);

    let mut offered = HashSet::with_hasher(FixedState::default());
    let mut try_cell = |cell: I64Vec2, level: u32| {
        let cell = cell << level;
        if !offered.insert(cell) {
            return;
        }
        // Jitter hides the lattice, and spares the triangulation its slow, exact test of four points on one circle.
        let point = (cell.as_dvec2() + (land.noise.fork(cell.x, cell.y).pair() - 0.5) * 0.6) * finest;
        let (cleared, reach) = (from_clearings(point), REACH as f64 * finest * f64::from(1 << level));
        let is_wanted = |beyond: f64| beyond >= finest / 4.0 && (level == coarsest || beyond.min(cleared) < reach);
        if cleared > CLEARING_SPACING / 2.0
            && let Some(mut sample) = landscape.sample(point, if level == coarsest { 0.0 } else { reach }, is_wanted)
        {
            // The mesh is too coarse here to give a slope, and its normals would carry an edit far afield.
            if level == coarsest && sample.beyond > REACH as f64 * finest && cleared > reach / 2.0 {
                let run = reach / 12.0;
                let rise =
                    DVec2::from([DVec2::X, DVec2::Y].map(|way| landscape.natural(point + way * run) - sample.height));
                sample.slope = sample.slope.or(Some(libm::atan(rise.length() / run)));
            }
            offer(point, sample);
        }
    };
    let spacing = finest * f64::from(1 << coarsest);
    for [min, max] in landscape.tiles() {
        let [min, max] =
            [((min - finest) / spacing).floor(), ((max + finest) / spacing).ceil()].map(|it| it.as_i64vec2());
        (min.x..=max.x).for_each(|x| (min.y..=max.y).for_each(|y| try_cell(I64Vec2::new(x, y), coarsest)));
    }
    for level in (0..coarsest).rev() {
        let spacing = finest * f64::from(1 << level);
        let roads = network.roads.iter().flat_map(|road| &road.stations).filter(|it| it.since_anchor % 4 == 0);
        let clearings = land.clearings.iter().flat_map(|clearing| clearing.area.outline(spacing));
        let mut last: Option<I64Vec2> = None;
        for cell in roads.map(|station| station.at).chain(clearings).map(|seed| (seed / spacing).round().as_i64vec2()) {
            let before = last.replace(cell);
            let reach = REACH + i64::from(level == 0);
            let square = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| cell + I64Vec2::new(x, y)));
            let is_new = |near: &I64Vec2| before.is_none_or(|before| (near - before).abs().max_element() > reach);
            if before != Some(cell) {
                square.filter(is_new).for_each(|near| try_cell(near, level));
            }
        }
    }

    shores(landscape, &mut offer);
    let mut try_point = |point: DVec2, margin: f64| {
        if let Some(sample) = landscape.sample(point, 0.0, |beyond| beyond >= margin) {
            offer(point, sample);
        }
    };
    for (road, verges) in network.roads.iter().zip(&network.verges) {
        for side in SIDES {
            let stations = road.stations.iter().zip(&verges[side]);
            for (station, verge) in stations.filter(|(it, _)| it.since_anchor.is_multiple_of(BANK_SPACING) && !it.deck)
            {
                let out = |beyond: f64| station.beside(side, verge.outer + beyond);
                let rise = |beyond: f64| landscape.natural(out(beyond)) - station.height_beside(side, f64::INFINITY);
                let run = |rise: f64| rise.abs() / landscape.bank(rise);
                let near = rise(PROBE * scale);
                if near.abs() > LEAST_BANK * scale {
                    // A little short of the edge, so that the point is on the bank's own face.
                    let beyond =
                        (0.95 * run(if run(near) > PROBE * scale { rise(run(near)) } else { near })).max(scale);
                    if from_clearings(out(beyond)) > CLEARING_SPACING / 2.0 {
                        try_point(out(beyond), 0.8 * beyond);
                    }
                }
            }
        }
    }
    for lake in &land.lakes {
        for (ashore, spacing) in [(-200.0, 4.0), (-6.0, 2.0), (0.0, 1.0), (6.0, 1.0), (22.0, 2.0)] {
            lake.outline(ashore, spacing * land.cell).for_each(|point| try_point(point, finest / 4.0));
        }
    }
    // Points under each deck hold the land down, however few of the lattice fall there.
    for deck in &network.decks {
        let road = &network.roads[deck.road];
        for station in deck.range.clone().step_by(3).map(|index| &road.stations[road.series().held(index)]) {
            SIDES
                .into_iter()
                .for_each(|side| try_point(station.beside(side, station.widths[side] + 2.0 * scale), scale));
        }
    }
}

/// Offers pairs of points along each shore that a map has.
fn shores(landscape: &Landscape, mut offer: impl FnMut(DVec2, HeightSample)) {
    let (network, scale) = (landscape.network, landscape.network.main().scale);
    let (min, max) = extents(landscape.tiles().flatten());
    for [from, to] in landscape.land.waters.iter().flat_map(|water| water.shore.edges()) {
        let away = network.nearest_centre(None, nearest_on([from, to], min.midpoint(max)), f64::INFINITY);
        let spacing = landscape.land.cell * scale / 2.0 + away.map_or(0.0, |(_, away)| away) / SHORE_SIGHT;
        let (pieces, outward) = ((from.distance(to) / spacing).ceil().min(1000.0), (from - to).normalize().perp());
        let shares = (0..=pieces as u32).map(|piece| (f64::from(piece) / pieces).clamp(0.02, 0.98));
        let points = shares.flat_map(|share| [QUAY, -QUAY].map(|out| from.lerp(to, share) + outward * out * scale));
        for point in points.filter(|at| at.clamp(min, max) == *at) {
            // The drop into the water is no hillside, so a quay keeps the cover of the land behind it.
            let sample = landscape.sample(point, 0.0, |beyond| beyond >= QUAY * scale);
            sample
                .into_iter()
                .for_each(|sample| offer(point, HeightSample { slope: sample.slope.or(Some(0.0)), ..sample }));
        }
    }
}
