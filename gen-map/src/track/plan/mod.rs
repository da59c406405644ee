//! The track from above, over its height [`profile`], as an SVG for review.

mod profile;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use indexmap::IndexMap;
use paddock_formats::track::Track;
use paddock_pipeline::svg::Drawing;

use super::footprint::Footprint;
use super::land::Land;
use super::layout::Layout;
use super::network::Network;
use super::place::buildings::Plot;
use super::road::{LEFT, RIGHT, SIDES};
use super::survey::to_world;
use super::verge::Verge;
use crate::model::simplified;
use crate::palette::Palette;

/// Lines are simplified to this share of the drawing's size, which keeps any track's file short.
const DETAIL: f32 = 1.0 / 5000.0;
/// The plan's least width, as a share of its height, which leaves room for the profile and for names.
const NARROWEST: f32 = 0.6;

/// What the plan shows besides the roads.
pub(super) struct Extras<'a> {
    /// The palette materials that bands refer to by index.
    pub(super) materials: &'a [String],
    pub(super) land: &'a Land,
    pub(super) rails: &'a [Vec<Vec3>],
    pub(super) racing_line: &'a [Vec3],
    pub(super) features: &'a IndexMap<String, Vec<Footprint>>,
    pub(super) buildings: &'a [Plot],
}

pub(super) fn flat(point: DVec2) -> Vec2 {
    to_world(point, 0.0).xz()
}

fn tolerance(track: &Track) -> f32 {
    (track.bounds.max - track.bounds.min).max_element().max(track.length / 4.0) * DETAIL
}

/// The polygon between two lines along some stations.
fn ribbon(
    stations: impl Iterator<Item = usize> + Clone,
    edge: impl Fn(usize, usize) -> DVec2,
    tolerance: f32,
) -> Vec<Vec2> {
    let line = |which: usize| {
        simplified(&stations.clone().map(|index| flat(edge(which, index))).collect::<Vec<_>>(), tolerance)
    };
    line(0).into_iter().chain(line(1).into_iter().rev()).collect()
}

/// The tarmac of each road and junction, as polygons in X and Z.
pub(super) fn outlines(network: &Network, track: &Track) -> Vec<Vec<Vec2>> {
    let roads = network.roads.iter().map(|road| {
        let stations = (0..=road.series().segments()).map(|index| index % road.stations.len());
        ribbon(stations, |side, index| road.stations[index].edge(side), tolerance(track))
    });
    let mouths = network.junctions.iter().map(|junction| {
        let [left, right] = SIDES.map(|side| {
            let tip = network.roads[junction.branch].stations[junction.tip].edge(side);
            let landing = network.roads[junction.through].stations[junction.landings[side]].at;
            let fillet = junction.fillet(&network.roads, side).into_iter().map(|point| point.xz());
            std::iter::once(flat(tip)).chain(fillet).chain([flat(landing)]).collect::<Vec<_>>()
        });
        left.into_iter().chain(right.into_iter().rev()).collect()
    });
    roads.chain(mouths).collect()
}

pub(super) fn draw(name: &str, layout: &Layout, track: &Track, extras: &Extras, palette: &Palette) -> String {
    let network = &layout.network;
    let clearings: Vec<(Footprint, u16)> =
        extras.land.clearings.iter().filter_map(|it| Some((it.area, it.material?))).collect();
    let (tolerance, outlines) = (tolerance(track), outlines(network, track));
    let paved = clearings
        .iter()
        .map(|(area, _)| area)
        .chain(extras.land.lakes.iter().map(|lake| &lake.bounds))
        .flat_map(|area| area.outline(f64::INFINITY))
        .map(flat);
    let (min, max) = outlines
        .iter()
        .flatten()
        .copied()
        .chain(paved)
        .fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
    let widening = Vec2::X * (NARROWEST * (max.y - min.y) - (max.x - min.x)).max(0.0) / 2.0;
    let (min, max) = (min - widening, max + widening);
    // Whole steps, so that a small edit leaves the frame and the styles as they were.
    let step = 50.0 * network.main().scale as f32;
    let (min, max) = ((min / step - 1.0).floor() * step, (max / step + 1.0).ceil() * step);
    let pen = ((max - min).max_element() / 60.0).ceil() / 10.0;
    let chart = [Vec2::new(min.x, max.y), max + Vec2::Y * (profile::HEIGHT * pen).ceil()];
    let mut drawing = Drawing::new(name, min, chart[1], if tolerance < 0.1 { 2 } else { 1 });
    let fill = |drawing: &mut Drawing, material: u16| palette.class(drawing, &extras.materials[usize::from(material)]);
    let grass = fill(&mut drawing, extras.land.layers.material(0));
    drawing.rect(&grass, min, max);
    for lake in &extras.land.lakes {
        let class = fill(&mut drawing, lake.material);
        drawing.polygon(&class, lake.outline(0.0, 20.0).map(flat));
    }
    draw_place(&mut drawing, extras, [min, max], pen);
    for (area, material) in &clearings {
        let class = fill(&mut drawing, *material);
        drawing.polygon(&class, area.outline(f64::INFINITY).map(flat));
    }
    for (class, css) in [
        ("road", "fill:#3b3c40".to_owned()),
        ("bridge", format!("fill:#55565c;stroke:#ddd;stroke-width:{}", pen / 2.0)),
        ("kerb", "fill:#e03030".to_owned()),
        ("rail", format!("fill:none;stroke:#e8ecef;stroke-width:{}", pen / 4.0)),
        ("line", format!("fill:none;stroke:#ffd23f;stroke-width:{}", pen / 2.0)),
        ("gate", format!("fill:none;stroke:#fff;stroke-width:{}", pen / 2.0)),
        ("feature", "fill:#14233c;fill-opacity:0.6".to_owned()),
        ("label", format!("fill:#fff;font:{}px sans-serif", (pen * 8.0).round().max(1.0))),
    ] {
        drawing.class(class, &css);
    }
    draw_bands(&mut drawing, network, tolerance, &fill);
    outlines.into_iter().for_each(|outline| drawing.polygon("road", outline));
    for (road, surfacing) in network.roads.iter().zip(&layout.surfacing).filter(|(_, it)| !it.colours.is_empty()) {
        for (stations, material) in profile::runs(road, surfacing) {
            let class = fill(&mut drawing, material);
            let edge = |side, index: usize| road.stations[index % road.stations.len()].edge(side);
            drawing.polygon(&class, ribbon(stations, edge, tolerance));
        }
    }
    let line = |points: &[Vec3]| simplified(&points.iter().map(|point| point.xz()).collect::<Vec<_>>(), tolerance);
    extras.rails.iter().for_each(|rail| drawing.polyline("rail", line(rail)));
    for deck in &network.decks {
        let road = &network.roads[deck.road];
        let stations = deck.range.clone().map(|index| road.series().held(index));
        drawing.polygon("bridge", ribbon(stations, |side, index| road.stations[index].edge(side), tolerance));
    }
    drawing.polyline("line", line(extras.racing_line));
    let lines =
        [layout.start.line].into_iter().chain(track.splits.values().map(|&at| at.into())).chain(layout.start.finish);
    for station in lines.map(|distance| network.main().at(distance)) {
        drawing.line("gate", flat(station.edge(LEFT)), flat(station.edge(RIGHT)));
    }
    drawing.dots("gate", track.grid.iter().map(|slot| slot.position.xz()));
    for (name, areas) in extras.features {
        drawing.group(name, |drawing| {
            drawing.path("feature", areas.iter().map(|area| area.outline(f64::INFINITY).map(flat)))
        });
    }
    for (name, &distance) in track.points.iter().filter(|(name, _)| !name.contains('.')) {
        drawing.text("label", flat(network.main().at(distance.into()).at) + Vec2::new(4.0, -4.0) * pen, name);
    }
    drawing.text(
        "label",
        Vec2::new(min.x, max.y) + Vec2::new(4.0, -4.0) * pen,
        &format!("{name}: {:.0} m", track.length),
    );
    if track.credit.is_some() {
        drawing.text("label", min + Vec2::new(4.0, 10.0) * pen, "© OpenStreetMap contributors");
    }
    profile::draw(&mut drawing, (chart, pen), layout, track, &fill);
    drawing.finish()
}

/// The shores and the buildings of a map, as far as they are between two corners.
fn draw_place(drawing: &mut Drawing, extras: &Extras, [min, max]: [Vec2; 2], pen: f32) {
    let is_shown = |at: &DVec2| flat(*at).clamp(min, max) == flat(*at);
    for [from, to] in
        extras.land.waters.iter().flat_map(|water| water.shore.edges()).filter(|ends| ends.iter().all(is_shown))
    {
        drawing.class("shore", &format!("fill:none;stroke:#7cc4f0;stroke-width:{pen}"));
        drawing.line("shore", flat(from), flat(to));
    }
    for wing in extras.buildings.iter().flat_map(|plot| &plot.wings).filter(|wing| wing.walls.iter().all(is_shown)) {
        drawing.class("building", "fill:#cfc6b4");
        drawing.polygon("building", wing.walls.iter().copied().map(flat));
    }
}

/// Run-off, then kerbs, where the drawing is fine enough to show them.
fn draw_bands(drawing: &mut Drawing, network: &Network, tolerance: f32, fill: &impl Fn(&mut Drawing, u16) -> String) {
    let sides = network
        .roads
        .iter()
        .zip(&network.verges)
        .flat_map(|(road, verges)| [LEFT, RIGHT].map(|side| (road, side, &verges[side])));
    for (road, side, verges) in sides.filter(|_| tolerance < 1.0) {
        let indices: Vec<usize> = (0..verges.len()).collect();
        for is_kerb in [false, true] {
            let outer = |verge: &Verge| if is_kerb { verge.kerb } else { verge.run_off };
            let inner = |index: usize| if is_kerb { road.stations[index].widths[side] } else { verges[index].kerb };
            let is_laid = |index: &usize| outer(&verges[*index]) > inner(*index);
            for run in indices.split(|index| !is_laid(index)).filter(|run| run.len() > 1) {
                let edge = |which: usize, index: usize| {
                    road.stations[index].beside(side, if which == 0 { 0.0 } else { outer(&verges[index]) })
                };
                let class = if is_kerb { "kerb".to_owned() } else { fill(drawing, verges[run[0]].run_off_style) };
                drawing.polygon(&class, ribbon(run.iter().copied(), edge, tolerance));
            }
        }
    }
}
