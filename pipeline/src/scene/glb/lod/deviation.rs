//! Measures how far a simplified surface is from the full one: the Hausdorff distance, by sampling both, as Metro does
//! (Cignoni, Rocchini and Scopigno, 1998).
//!
//! meshoptimizer's own figure is a mean of distances to planes. It is near zero for a corner that slides within its
//! plane, which is how a square becomes a triangle.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;
use glam::Vec3;

use super::Primitive;
use super::layers::Clearance;
use super::surface::{Hint, Nearest, Surface, area_of};

/// The cosine of the most that a normal may turn before the shading is plainly wrong: 20 degrees.
const SAME_SHADE: f32 = 0.94;

/// What a primitive's levels are measured against. One level, or one try at it, has many triangles of the last, so what
/// was found of those is kept.
pub(super) struct Reference<'a> {
    primitive: &'a Primitive<'a>,
    surface: Surface<'a>,
    clearances: &'a [Clearance],
    /// For each triangle that has been measured, the most that it is in error.
    errors: HashMap<[u32; 3], f32, FixedState>,
    /// For each vertex, and then the middle of each triangle: a triangle of some level, and how far off that is.
    near: Vec<([u32; 3], f32)>,
}

pub(super) struct Deviation {
    /// In metres.
    pub(super) worst: f32,
    /// The places where it is more than was allowed.
    pub(super) faults: Vec<Vec3>,
    allowed: f32,
    hint: Hint,
}

impl<'a> Reference<'a> {
    pub(super) fn new(primitive: &'a Primitive<'a>, clearances: &'a [Clearance]) -> Self {
        let surface = Surface::new(&primitive.positions, &primitive.full.indices);
        let errors = surface.triangles.iter().map(|corners| (*corners, 0.0)).collect();
        let near = vec![([0; 3], f32::MAX); primitive.positions.len() + surface.triangles.len()];
        Self { primitive, surface, clearances, errors, near }
    }

    /// The result is `least` or more.
    pub(super) fn measure(&mut self, level: &Surface, least: f32, allowed: f32) -> Deviation {
        let Primitive { positions, pieces, .. } = self.primitive;
        let mut found = Deviation { worst: least, faults: Vec::new(), allowed, hint: Hint::default() };
        let kept: HashSet<_, FixedState> = level.triangles.iter().copied().collect();
        let (mut is_done, mut is_left) = (vec![false; positions.len()], vec![false; pieces.all.len()]);
        for &corner in level.triangles.as_flattened() {
            (is_done[corner as usize], is_left[pieces.of_vertex[corner as usize]]) = (true, true);
        }
        // A speck that goes is missed by no more than its own size, but all the leaves of a tree are missed together.
        // On average a closed surface covers a quarter of its area.
        let lost: f32 =
            pieces.all.iter().zip(is_left).filter(|(_, is_left)| !is_left).map(|(piece, _)| piece.area).sum();
        let together = (lost / 4.0).sqrt();
        for (index, corners) in self.surface.triangles.iter().enumerate().filter(|(_, it)| !kept.contains(*it)) {
            let most = pieces.of(corners[0]).diameter().max(together);
            let mut sample = |place: usize, point: Vec3| {
                let (triangle, distance) = &mut self.near[place];
                if most > found.threshold() && !(*distance <= found.threshold() && kept.contains(triangle)) {
                    let nearest = found.nearest(point, level);
                    (*triangle, *distance) = nearest.map_or(([0; 3], f32::MAX), |(at, far)| (level.triangles[at], far));
                    found.add(point, distance.min(most));
                }
            };
            for &corner in corners.iter().filter(|corner| !std::mem::replace(&mut is_done[**corner as usize], true)) {
                sample(corner as usize, positions[corner as usize]);
            }
            sample(positions.len() + index, self.surface.corners(index).into_iter().sum::<Vec3>() / 3.0);
        }
        for (index, corners) in level.triangles.iter().enumerate() {
            if self.errors.get(corners).is_some_and(|error| *error <= found.threshold()) {
                continue;
            }
            let ([a, b, c], mut error) = (level.corners(index), 0.0_f32);
            for point in [(a + b + c) / 3.0, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                let distance = found.nearest(point, &self.surface).map_or(f32::MAX, |(_, distance)| distance);
                found.add(point, distance);
                error = error.max(distance);
            }
            error = error.max(self.compare_shading(level, index, &mut found));
            self.errors.insert(*corners, error);
        }
        for clearance in self.clearances {
            let room = clearance.room.length();
            // No sample has moved further than the worst.
            if room < found.worst && clearance.width > found.threshold() && !kept.contains(&clearance.triangle) {
                let moved = level.nearest(clearance.point, (room, &mut found.hint), |_| true);
                moved.into_iter().for_each(|moved| found.add(clearance.point, clearance.error(moved.point)));
            }
        }
        found
    }

    /// A flat face that takes its normals from the bevel that has gone is in its place, but shaded wrongly all over.
    /// Gives the most that this error can be.
    fn compare_shading(&self, level: &Surface, triangle: usize, found: &mut Deviation) -> f32 {
        let normals_of = |corners: [u32; 3]| corners.map(|corner| self.primitive.full.vertices[corner as usize].normal);
        let (corners @ [a, b, c], normals) = (level.corners(triangle), normals_of(level.triangles[triangle]));
        let (facing, area) = area_of(corners).normalize_and_length();
        let width = 2.0 * area / a.distance(b).max(b.distance(c)).max(c.distance(a));
        // Its middle, and halfway from there to each corner whose normal is not the triangle's own.
        let bent = (0..3).filter(|corner| normals[*corner].dot(facing) < SAME_SHADE);
        let mut error = 0.0;
        for corner in bent.map(Some).chain([None]) {
            if width <= found.threshold() {
                return width;
            }
            let sample = |of: [Vec3; 3]| {
                let middle = of.into_iter().sum::<Vec3>() / 3.0;
                corner.map_or(middle, |corner| of[corner].midpoint(middle))
            };
            let point = sample(corners);
            let faces_alike = |full| area_of(self.surface.corners(full)).dot(facing) > 0.0;
            let nearest = self.surface.nearest(point, (0.0, &mut found.hint), faces_alike);
            let Some(Nearest { triangle: full, point: on }) = nearest else { continue };
            let [a, b, c] = self.surface.corners(full);
            let weights = [[on, b, c], [a, on, c], [a, b, on]].map(|part| area_of(part).length());
            let true_normal: Vec3 =
                normals_of(self.surface.triangles[full]).iter().zip(weights).map(|(it, weight)| *it * weight).sum();
            if true_normal.normalize_or_zero().dot(sample(normals).normalize_or_zero()) < SAME_SHADE {
                found.add(point, width);
                error = width;
            }
        }
        error
    }
}

impl Deviation {
    /// An error up to this changes nothing, and most samples can be seen to have one without a search.
    fn threshold(&self) -> f32 {
        self.worst.min(self.allowed)
    }

    /// The nearest triangle of `surface` and how far off it is, or any that is within the threshold.
    fn nearest(&mut self, point: Vec3, surface: &Surface) -> Option<(usize, f32)> {
        let nearest = surface.nearest(point, (self.threshold(), &mut self.hint), |_| true)?;
        Some((nearest.triangle, nearest.point.distance(point)))
    }

    fn add(&mut self, point: Vec3, error: f32) {
        self.worst = self.worst.max(error);
        if error > self.allowed {
            self.faults.push(point);
        }
    }
}
