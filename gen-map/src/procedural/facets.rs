//! Gathers coloured triangles, level of detail by level, and has the few shapes that plants are made of.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};
use paddock_pipeline::scene::Geometry;

use crate::palette::Blend;

/// A place and its colour.
pub(super) type Corner = (Vec3, Vec3);

/// The golden ratio's rectangles, whose corners are those of an icosahedron.
const LONG: f32 = 0.850_650_8;
const SHORT: f32 = 0.525_731_1;
pub(super) const ICOSAHEDRON: [Vec3; 12] = [
    Vec3::new(-SHORT, LONG, 0.0),
    Vec3::new(SHORT, LONG, 0.0),
    Vec3::new(-SHORT, -LONG, 0.0),
    Vec3::new(SHORT, -LONG, 0.0),
    Vec3::new(0.0, -SHORT, LONG),
    Vec3::new(0.0, SHORT, LONG),
    Vec3::new(0.0, -SHORT, -LONG),
    Vec3::new(0.0, SHORT, -LONG),
    Vec3::new(LONG, 0.0, -SHORT),
    Vec3::new(LONG, 0.0, SHORT),
    Vec3::new(-LONG, 0.0, -SHORT),
    Vec3::new(-LONG, 0.0, SHORT),
];
#[rustfmt::skip]
pub(super) const ICOSAHEDRON_FACES: [[usize; 3]; 20] = [
    [0, 11, 5], [0, 5, 1], [0, 1, 7], [0, 7, 10], [0, 10, 11], [1, 5, 9], [5, 11, 4], [11, 10, 2], [10, 7, 6], [7, 1, 8],
    [3, 9, 4], [3, 4, 2], [3, 2, 6], [3, 6, 8], [3, 8, 9], [4, 9, 5], [2, 4, 11], [6, 2, 10], [8, 6, 7], [9, 8, 1],
];

pub(super) struct Facets<'a> {
    blend: &'a Blend,
    geometry: Geometry,
}

impl<'a> Facets<'a> {
    pub(super) fn new(blend: &'a Blend) -> Self {
        Self { blend, geometry: Geometry::default() }
    }

    /// What is drawn from now on is a coarser level, for where `error` metres are too small to see.
    pub(super) fn begin_level(&mut self, error: f32) {
        self.geometry.lods.push((error, Vec::new()));
    }

    /// A face whose corners run anticlockwise. Its normal leans towards `bias`, by that vector's length.
    pub(super) fn triangle(&mut self, corners: [Corner; 3], bias: Vec3) {
        let [a, b, c] = corners.map(|(at, _)| at);
        let Some(own) = (b - a).cross(c - a).try_normalize() else { return };
        let first = self.vertices(corners, (own + bias).normalize_or(own));
        self.face([first, first + 1, first + 2]);
    }

    /// A face that is seen from both sides, and lit on both almost as if it faced along `normal`. The sides must differ, or
    /// they would be welded, and Blender drops a face that has another's vertices.
    pub(super) fn leaf(&mut self, [a, b, c]: [Corner; 3], normal: Vec3) {
        let bias = 5.0 * normal.normalize_or(Vec3::Y);
        self.triangle([a, b, c], bias);
        self.triangle([a, c, b], bias);
    }

    /// A tube through `rings`, each with its radius. Its ends are open.
    pub(super) fn tube(&mut self, rings: &[(Corner, f32)], sides: usize) {
        let (first, last) = (rings[0].0.0, rings[rings.len() - 1].0.0);
        let (right, ahead) = (last - first).normalize_or(Vec3::Y).any_orthonormal_pair();
        let start = self.geometry.positions.len() as u32;
        for (&((centre, colour), radius), side) in
            rings.iter().flat_map(|ring| (0..sides).map(move |side| (ring, side)))
        {
            let (sin, cos) = libm::sincosf(TAU * side as f32 / sides as f32);
            let out = right * cos + ahead * sin;
            self.vertices([(centre + out * radius, colour)], out);
        }
        let sides = sides as u32;
        for (ring, side) in (0..rings.len() as u32 - 1).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            let [here, next] = [side, (side + 1) % sides].map(|side| start + ring * sides + side);
            self.face([here, next, next + sides]);
            self.face([here, next + sides, here + sides]);
        }
    }

    /// Faces from `apex` to each edge of `rim`, which runs anticlockwise as seen from the apex.
    pub(super) fn fan(&mut self, apex: Corner, rim: &[Corner], bias: Vec3) {
        crate::solid::edges(rim).for_each(|(from, to)| self.triangle([apex, from, to], bias));
    }

    /// Returns the index of the first.
    fn vertices<const N: usize>(&mut self, corners: [Corner; N], normal: Vec3) -> u32 {
        let (geometry, axis) = (&mut self.geometry, normal.abs().max_position());
        for (at, colour) in corners {
            geometry.positions.push(at);
            geometry.normals.push(normal);
            geometry.uvs.push(Vec2::new(at[(axis + 1) % 3], at[(axis + 2) % 3]));
            geometry.colours.push(self.blend.vertex(colour));
        }
        (geometry.positions.len() - N) as u32
    }

    fn face(&mut self, corners: [u32; 3]) {
        self.geometry.lods.last_mut().map_or(&mut self.geometry.triangles, |(_, triangles)| triangles).push(corners);
    }

    /// A level that saves nothing is left out.
    pub(super) fn finish(mut self) -> Geometry {
        let mut finer = self.geometry.triangles.len();
        self.geometry.lods.retain(|(_, triangles)| {
            let saves = (1..finer).contains(&triangles.len());
            finer = if saves { triangles.len() } else { finer };
            saves
        });
        self.geometry
    }
}
