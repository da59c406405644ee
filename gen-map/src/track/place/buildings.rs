//! A map's buildings in plan, cut back from the roads. The part of one that is over a tunnel stands on its roof.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::track::dressing::Tunnel;
use crate::track::footprint::Footprint;
use crate::track::import::{SCENERY_REACH, Shape, ShapeKind};
use crate::track::nearby::Key;
use crate::track::network::Network;
use crate::track::polygon::{self, Rings};
use crate::track::road::{LEFT, RIGHT};

/// Metres from a verge's outer edge to a wall. That leaves room for eaves and balconies, and for a gantry's legs.
const SET_BACK: f64 = 1.0;
/// Metres that an outline is simplified by: beside the road, and more for each metre from it.
const DETAIL: (f64, f64) = (0.25, 0.002);
/// Square metres. A smaller piece is a sliver that a road has left.
const SMALLEST: f64 = 12.0;
/// Those nearest to the road are kept. The middle of a large city has about 20,000 within reach.
const MOST_BUILDINGS: usize = 60_000;

/// One outline with no holes, which runs anticlockwise.
pub(in crate::track) struct Wing {
    pub(in crate::track) walls: Vec<DVec2>,
    /// If it is over a tunnel, the metres from the road to that one's top.
    pub(in crate::track) over_tunnel: Option<f64>,
}

pub(in crate::track) struct Plot {
    pub(in crate::track) kind: ShapeKind,
    pub(in crate::track) bounds: Footprint,
    /// Metres from the nearest centreline to its middle.
    pub(in crate::track) from_road: f64,
    pub(in crate::track) wings: Vec<Wing>,
}

pub(in crate::track) fn plan(shapes: &[Shape], network: &Network, tunnels: &[Tunnel]) -> Vec<Plot> {
    let (scale, mouths): (_, Vec<Footprint>) = (network.main().scale, network.mouths().collect());
    let plot = |shape: &Shape| {
        let bounds = Footprint::fitted(&shape.rings.concat());
        let (_, from_road) = network.nearest_centre(None, bounds.centre, SCENERY_REACH * scale)?;
        let whole = polygon::enclosed(&shape.rings);
        let (mut open, mut roofed, mut roof) = (Rings::new(), Rings::new(), 0.0_f64);
        for (corridor, tunnel) in corridors(network, &bounds, tunnels) {
            (if tunnel.is_some() { &mut roofed } else { &mut open }).extend(corridor);
            roof = roof.max(tunnel.map_or(0.0, |it| it.roof));
        }
        open.extend(
            mouths.iter().filter(|mouth| mouth.overlaps(&bounds)).map(|mouth| mouth.outline(f64::INFINITY).collect()),
        );
        let clear = if open.is_empty() { whole } else { polygon::difference(&whole, &open) };
        let raised = if roofed.is_empty() { Rings::new() } else { polygon::intersection(&clear, &roofed) };
        let grounded = if raised.is_empty() { clear } else { polygon::difference(&clear, &roofed) };
        let tolerance = DETAIL.0 * scale + DETAIL.1 * (from_road - bounds.half.length()).max(0.0);
        let wings = [(grounded, None), (raised, Some(roof))].into_iter().flat_map(|(rings, over_tunnel)| {
            let outlines = without_holes(rings).into_iter().map(move |ring| polygon::simplified(ring, tolerance));
            outlines
                .filter(|walls| polygon::area(walls) > SMALLEST * scale * scale)
                .map(move |walls| Wing { walls, over_tunnel })
        });
        Some(Plot { kind: shape.kind, bounds, from_road, wings: wings.collect() }).filter(|plot| !plot.wings.is_empty())
    };
    let mut plots: Vec<Plot> =
        shapes.iter().filter(|it| matches!(it.kind, ShapeKind::Building { .. })).filter_map(plot).collect();
    plots.sort_by(|a, b| a.from_road.total_cmp(&b.from_road));
    plots.truncate(MOST_BUILDINGS);
    plots
}

/// The ground that each stretch of road takes near `bounds`, with the tunnel that it is in, if any.
fn corridors<'a>(network: &Network, bounds: &Footprint, tunnels: &'a [Tunnel]) -> Vec<(Rings, Option<&'a Tunnel>)> {
    let (main, mut near) = (network.main(), BTreeSet::new());
    let outer =
        |key: Key| [LEFT, RIGHT].map(|side| network.verges[key.road][side][key.index]).map(|it| it.outer.max(it.rail));
    let margin = (SET_BACK + 4.0) * main.scale;
    network.nearby.around(bounds.centre, bounds.half.length() + network.reach + margin, |key| {
        if bounds.distance(network.station(key).at) < outer(key)[LEFT].max(outer(key)[RIGHT]) + margin {
            near.insert((key.road, key.index));
        }
    });
    let tunnel_at = |&(road, index): &(usize, usize)| {
        let is_in = |it: &Tunnel| {
            [0.0, main.lap]
                .iter()
                .any(|lap| (it.reach.from..it.reach.to).contains(&(main.stations[index].distance + lap)))
        };
        tunnels.iter().position(|tunnel| road == 0 && is_in(tunnel))
    };
    let near: Vec<(usize, usize)> = near.into_iter().collect();
    let corridor = |run: &[(usize, usize)]| {
        let (road, series) = (run[0].0, network.roads[run[0].0].series());
        // Each run overlaps the next, and a circuit's last its first.
        let keys = (run[0].1 as isize - 1..=run[run.len() - 1].1 as isize + 1)
            .filter_map(|index| Some(Key { road, index: series.get(index)? }));
        let [left, right] = [LEFT, RIGHT].map(|side| keys.clone().map(|key| outer(key)[side]).fold(0.0, f64::max));
        let line = keys.map(|key| network.station(key).beside(LEFT, (left - right) / 2.0)).collect();
        (
            polygon::widened(line, (left + right) / 2.0 + SET_BACK * main.scale),
            tunnel_at(&run[0]).map(|index| &tunnels[index]),
        )
    };
    near.chunk_by(|a, b| (a.0, a.1 + 1) == *b && tunnel_at(a) == tunnel_at(b)).map(corridor).collect()
}

/// Slits each ring that has a hole, so that a courtyard stays open.
fn without_holes(rings: Rings) -> Rings {
    let slit = |hole: &Vec<DVec2>| {
        let Footprint { centre, .. } = Footprint::around(DVec2::X, hole.iter().copied());
        Footprint { centre, axis: DVec2::X, half: DVec2::new(1e4, 0.02) }.outline(f64::INFINITY).collect()
    };
    let slits: Rings = rings.iter().filter(|ring| polygon::area(ring) < 0.0).map(slit).collect();
    if slits.is_empty() { rings } else { polygon::difference(&rings, &slits) }
}
