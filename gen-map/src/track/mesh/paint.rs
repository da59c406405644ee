//! The start line, the grid boxes and the centre line, painted just above the tarmac.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3;
use paddock_pipeline::scene::{Geometry, Mesh, Scene};

use super::add_quad;
use super::strip::Ribbon;
use crate::track::race::Start;
use crate::track::road::{LEFT, RIGHT, Road};
use crate::track::spec::LineStyle;

/// Metres above the true surface, which is several times what the tarmac's mesh may stray from it.
pub(super) const LIFT: f32 = 0.012;
/// The side of a square of the chequered line, and its rows.
const SQUARE: f64 = 0.5;
const ROWS: usize = 3;
/// A grid box: its half width, how far its front is ahead of a car's origin, its arms' length and its stroke.
const BOX_HALF_WIDTH: f64 = 1.3;
const BOX_FRONT: f64 = 2.8;
const BOX_ARM: f64 = 1.6;
const STROKE: f64 = 0.16;
/// A centre line's width, and the stations of each dash within those after which it repeats.
const CENTRE_WIDTH: f64 = 0.14;
const DASH: (Range<usize>, usize) = (1..4, 8);

/// The first of `ribbons` is the road that is raced on.
pub(in crate::track) fn add(scene: &mut Scene, ribbons: &[Ribbon], start: &Start) {
    let mut paint: BTreeMap<u16, Geometry> = BTreeMap::new();
    add_start(&mut paint, &ribbons[0], start);
    ribbons.iter().for_each(|ribbon| add_centre_line(&mut paint, ribbon));
    let mut mesh = Mesh::named("markings");
    paint.iter().for_each(|(material, geometry)| mesh.add(&scene.collision.surfaces[usize::from(*material)], geometry));
    if !paint.is_empty() {
        scene.add_shape("markings", None, mesh);
    }
}

fn add_patch(geometry: &mut Geometry, road: &Road, along: Range<f64>, across: Range<f64>) {
    let corners =
        [(along.start, across.start), (along.end, across.start), (along.end, across.end), (along.start, across.end)];
    add_quad(geometry, corners.map(|(distance, offset)| road.at(distance).point_at(offset) + Vec3::Y * LIFT));
}

fn add_centre_line(paint: &mut BTreeMap<u16, Geometry>, &Ribbon { road, surfacing, .. }: &Ribbon) {
    for (index, station) in road.stations.iter().enumerate().take(road.series().segments()) {
        let Some((style, material)) = surfacing.coats[index].centre_line.filter(|_| station.mouth != [true; 2]) else {
            continue;
        };
        let strokes: &[f64] = match style {
            LineStyle::Dashed if DASH.0.contains(&(station.since_anchor % DASH.1)) => &[-0.5],
            LineStyle::Solid => &[-0.5],
            LineStyle::Double => &[-1.5, 0.5],
            LineStyle::Dashed | LineStyle::None => &[],
        };
        let (middle, width) = ((station.widths[LEFT] - station.widths[RIGHT]) / 2.0, CENTRE_WIDTH * road.scale);
        for right in strokes.iter().map(|strokes| middle + strokes * width) {
            let along = station.distance..road.distance_at(index as isize + 1);
            add_patch(paint.entry(material).or_default(), road, along, right..right + width);
        }
    }
}

/// In the paint of the edge lines, and so not where the road has none.
fn add_start(paint: &mut BTreeMap<u16, Geometry>, &Ribbon { road, surfacing, .. }: &Ribbon, start: &Start) {
    let mut patch = |along: Range<f64>, across: Range<f64>| {
        if let Some(material) = surfacing.coats[road.index_at(along.start)].edge_line {
            add_patch(paint.entry(material).or_default(), road, along, across);
        }
    };
    for line in [Some(start.line), start.finish].into_iter().flatten() {
        let station = road.at(line);
        let columns = (station.width() / (SQUARE * road.scale)).round().max(2.0);
        let side = station.width() / columns;
        for (row, column) in (0..ROWS).flat_map(|row| (row % 2..columns as usize).step_by(2).map(move |at| (row, at))) {
            let (along, across) =
                (line + (row as f64 - ROWS as f64 / 2.0) * side, column as f64 * side - station.widths[RIGHT]);
            patch(along..along + side, across..across + side);
        }
    }
    for &(distance, offset) in &start.slots {
        let [half, front, arm, stroke] = [BOX_HALF_WIDTH, BOX_FRONT, BOX_ARM, STROKE].map(|size| size * road.scale);
        let (widths, front) = (road.at(distance).widths, distance + front);
        let (left, right) = ((offset + half).min(widths[LEFT]), (offset - half).max(-widths[RIGHT]));
        patch(front..front + stroke, right..left);
        patch(front - arm..front, right..right + stroke);
        patch(front - arm..front, left - stroke..left);
    }
}
