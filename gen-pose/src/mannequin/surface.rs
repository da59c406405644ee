//! Smooth skinned surfaces, from grids of points and from tubes lofted through cross-sections.

use std::f32::consts::TAU;

use glam::{Affine3A, Vec3};
use paddock_formats::pose::Bone;

use super::Paint;
use crate::shell::Shell;

pub(super) type Influences = [(usize, f32); 4];

/// A cross-section of a tube along Y: its height, half its width, and its front and back on Z.
pub(super) type Section = [f32; 4];

pub(super) fn rigid(bone: Bone) -> Influences {
    [(bone.index(), 1.0), (0, 0.0), (0, 0.0), (0, 0.0)]
}

/// 0 at `from` and 1 at `to`, smooth between and flat beyond.
pub(super) fn fade(from: f32, to: f32, at: f32) -> f32 {
    let t = ((at - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// `base` with each bone in turn taking its share of the whole. Only the four heaviest are kept.
pub(super) fn weigh(base: Bone, shares: &[(Bone, f32)]) -> Influences {
    let mut weights = vec![(base.index(), 1.0)];
    for (bone, share) in shares {
        weights.iter_mut().for_each(|(_, weight)| *weight *= 1.0 - share);
        weights.push((bone.index(), *share));
    }
    weights.sort_by(|a, b| b.1.total_cmp(&a.1));
    let sum: f32 = weights.iter().take(4).map(|(_, weight)| weight).sum();
    std::array::from_fn(|slot| weights.get(slot).map_or((0, 0.0), |(bone, weight)| (*bone, weight / sum)))
}

/// The rings of a tube through `sections`, with `steps` rings from each to the next on a Catmull-Rom curve.
/// A ring starts at the front and runs through +X. `squareness` is 2 for an ellipse, and more for a rounded box.
pub(super) fn loft(sections: &[Section], steps: usize, around: usize, squareness: f32) -> Vec<Vec<Vec3>> {
    let section = |index: usize| glam::Vec4::from(sections[index.min(sections.len() - 1)]);
    let squared = |value: f32| libm::powf(value.abs(), 2.0 / squareness).copysign(value);
    let ring = |row: usize| {
        let (index, t) = (row / steps, (row % steps) as f32 / steps as f32);
        let [before, from, to, after] = [index.saturating_sub(1), index, index + 1, index + 2].map(section);
        // Tangents follow the spacing of the sections, so that a close pair makes a crease and no overshoot.
        let gap = |a: glam::Vec4, b: glam::Vec4| a.distance(b).max(1e-6);
        let tangent = |a, b, c| (c - a) * gap(from, to) / (gap(a, b) + gap(b, c));
        let (out, into): (glam::Vec4, glam::Vec4) = (tangent(before, from, to), tangent(from, to, after));
        let bulge = (out - (to - from)) * (1.0 - t) - (into - (to - from)) * t;
        let [y, half_width, front, back] = (from.lerp(to, t) + bulge * t * (1.0 - t)).to_array();
        let point = |column: usize| {
            let (sin, cos) = libm::sincosf(TAU * column as f32 / around as f32);
            Vec3::new(half_width * squared(sin), y, (front + back + (front - back) * squared(cos)) / 2.0)
        };
        (0..around).map(point).collect()
    };
    (0..=(sections.len() - 1) * steps).map(ring).collect()
}

/// A grid of points whose rows are closed rings.
pub(super) struct Surface<'a> {
    pub(super) rings: Vec<Vec<Vec3>>,
    /// Into the figure's frame. It may mirror.
    pub(super) place: Affine3A,
    /// Of a quad, by its row and by how far round the ring its middle is, in degrees from -180 to 180.
    pub(super) paint: &'a dyn Fn(usize, f32) -> Paint,
    /// Of a point before it is placed.
    pub(super) weights: &'a dyn Fn(Vec3) -> Influences,
}

impl Surface<'_> {
    /// Adds the surface to `shells`, one for each paint. It faces away from the point `inside`.
    pub(super) fn add_around(&self, inside: Vec3, shells: &mut [Shell]) {
        let around = self.rings[0].len();
        let local: Vec<Vec3> = self.rings.concat();
        let points: Vec<Vec3> = local.iter().map(|point| self.place.transform_point3(*point)).collect();
        let mut faces: Vec<(Paint, [usize; 3])> = Vec::new();
        for (row, column) in (0..self.rings.len() - 1).flat_map(|row| (0..around).map(move |column| (row, column))) {
            let [a, b] = [column, (column + 1) % around].map(|column| row * around + column);
            let degrees = (360.0 * (column as f32 + 0.5) / around as f32 + 180.0) % 360.0 - 180.0;
            faces.extend(
                [[a, b, b + around], [a, b + around, a + around]].map(|face| ((self.paint)(row, degrees), face)),
            );
        }
        let area = |face: &[usize; 3]| (points[face[1]] - points[face[0]]).cross(points[face[2]] - points[face[0]]);
        faces.retain(|(_, face)| area(face).length() > 1e-9);
        let inside = self.place.transform_point3(inside);
        if faces.iter().map(|(_, face)| area(face).dot(points[face[0]] - inside)).sum::<f32>() < 0.0 {
            faces.iter_mut().for_each(|(_, face)| face.swap(1, 2));
        }
        // A ring of no size is a pole, and all its points are one.
        let is_pole: Vec<bool> = self.rings.iter().map(|ring| ring[0].distance(ring[around / 3]) < 1e-5).collect();
        let merged = |point: usize| if is_pole[point / around] { point - point % around } else { point };
        let mut normals = vec![Vec3::ZERO; points.len()];
        for (_, face) in &faces {
            face.iter().for_each(|&point| normals[merged(point)] += area(face).normalize());
        }
        let mut added = std::collections::BTreeMap::new();
        for (paint, face) in faces {
            let shell = &mut shells[paint as usize];
            let triangle = face.map(merged).map(|point| {
                *added.entry((paint as usize, point)).or_insert_with(|| {
                    shell.geometry.positions.push(points[point]);
                    shell.geometry.normals.push(normals[point].normalize_or(Vec3::Y));
                    shell.influences.push((self.weights)(local[point]));
                    shell.geometry.positions.len() as u32 - 1
                })
            });
            shell.geometry.triangles.push(triangle);
        }
    }

    /// For a tube, whose own middle is inside it.
    pub(super) fn add(&self, shells: &mut [Shell]) {
        let points = self.rings.concat();
        self.add_around(points.iter().sum::<Vec3>() / points.len() as f32, shells);
    }
}
