//! The start line and the grid boxes, painted just above the tarmac.

use std::ops::Range;

use glam::Vec3;
use paddock_pipeline::scene::{Geometry, Mesh, Scene};

use super::add_quad;
use crate::track::race::Start;
use crate::track::road::{LEFT, RIGHT, Road};

/// Metres above the true surface, which is several times what the tarmac's mesh may stray from it.
const LIFT: f32 = 0.012;
/// The side of a square of the chequered line, and its rows.
const SQUARE: f64 = 0.5;
const ROWS: usize = 3;
/// A grid box: its half width, how far its front is ahead of a car's origin, its arms' length and its stroke.
const BOX_HALF_WIDTH: f64 = 1.3;
const BOX_FRONT: f64 = 2.8;
const BOX_ARM: f64 = 1.6;
const STROKE: f64 = 0.16;

pub(in crate::track) fn add(scene: &mut Scene, road: &Road, start: &Start, material: &str) {
    let mut geometry = Geometry::default();
    let mut patch = |along: Range<f64>, across: Range<f64>| {
        let corners = [
            (along.start, across.start),
            (along.end, across.start),
            (along.end, across.end),
            (along.start, across.end),
        ];
        add_quad(&mut geometry, corners.map(|(distance, offset)| road.at(distance).point_at(offset) + Vec3::Y * LIFT));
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
    let mut mesh = Mesh::named("markings");
    mesh.add(material, &geometry);
    scene.add_shape("markings", None, mesh);
}
