//! A rough copy of dense geometry, for the linter, the drawing and the colliders to measure.
//!
//! What they make is committed, so it cannot come from meshoptimizer, whose rounding differs between platforms. This
//! joins the vertices in each cell of a grid (Rossignac and Borrel, 1993), which is the same everywhere.

use std::collections::{HashMap, HashSet};

use glam::Vec3;
use paddock_pipeline::scene::Geometry;

/// Each cell keeps the vertex that is furthest from `middle`, so that the bounds stay nearly as they were.
pub(super) fn coarsened(geometry: &Geometry, cell: f32, middle: Vec3) -> Geometry {
    let (mut numbers, mut positions) = (HashMap::new(), Vec::<Vec3>::new());
    let place = |&point: &Vec3| {
        let number = *numbers.entry((point / cell).floor().as_ivec3().to_array()).or_insert(positions.len());
        match positions.get_mut(number) {
            Some(kept) if point.distance_squared(middle) > kept.distance_squared(middle) => *kept = point,
            Some(_) => {}
            None => positions.push(point),
        }
        number as u32
    };
    let places: Vec<u32> = geometry.positions.iter().map(place).collect();
    let mut seen = HashSet::new();
    let joined = geometry.triangles.iter().map(|corners| corners.map(|corner| places[corner as usize]));
    let triangles = joined.filter(|&[a, b, c]| {
        let mut sorted = [a, b, c];
        sorted.sort_unstable();
        a != b && b != c && c != a && seen.insert(sorted)
    });
    Geometry { triangles: triangles.collect(), positions, ..Geometry::default() }
}
