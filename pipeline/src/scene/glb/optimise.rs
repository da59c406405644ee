//! Welds and orders triangles for the GPU, with meshoptimizer.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::crowding::is_crowded;
use crate::scene::{Primitive, Scene};

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear, in 16 bits since 8 would band in the dark.
    pub colour: [u16; 4],
}

/// A primitive's triangles as they will be stored.
pub(super) struct Indexed<'a> {
    pub material: &'a str,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    pub has_uvs: bool,
    /// Whether its texture is laid on once, and is no repeating pattern.
    pub has_picture: bool,
    pub has_colours: bool,
}

impl<'a> Indexed<'a> {
    /// The primitive with equal vertices joined, or `None` if that leaves no triangle.
    pub(super) fn welded(primitive: &'a Primitive, scene: &Scene) -> Option<Self> {
        let geometry = &primitive.geometry;
        let texture = scene.materials.get(&primitive.material).and_then(|material| material.texture.as_ref());
        let uv_scale = texture.map(|texture| texture.tile.map_or(1.0, f32::recip));
        let vertex = |(index, &position): (usize, &Vec3)| Vertex {
            position,
            normal: geometry.normals.get(index).map_or(Vec3::Y, |normal| normal.normalize_or(Vec3::Y)),
            uv: uv_scale.zip(geometry.uvs.get(index)).map_or(Vec2::ZERO, |(scale, uv)| uv * scale),
            colour: geometry.colours.get(index).map_or([u16::MAX; 4], |colour| {
                colour.extend(1.0).to_array().map(|channel| (channel * 65535.0 + 0.5) as u16)
            }),
        };
        let vertices: Vec<Vertex> = geometry.positions.iter().enumerate().map(vertex).collect();
        let (count, remap) = meshopt::generate_vertex_remap(&vertices, None);
        let joined = geometry.triangles.iter().map(|corners| corners.map(|corner| remap[corner as usize]));
        let indices: Vec<u32> = joined.filter(|[a, b, c]| a != b && b != c && c != a).flatten().collect();
        (!indices.is_empty()).then(|| Self {
            material: &primitive.material,
            vertices: meshopt::remap_vertex_buffer(&vertices, count, &remap),
            indices,
            has_uvs: uv_scale.is_some(),
            has_picture: texture.is_some_and(|texture| texture.tile.is_none()),
            has_colours: !geometry.colours.is_empty(),
        })
    }

    /// Orders triangles for the vertex cache and vertices by first use, dropping those that have none.
    pub(super) fn ordered(mut self) -> Self {
        if !is_crowded(self.indices.iter().copied(), self.vertices.len()) {
            meshopt::optimize_vertex_cache_in_place(&mut self.indices, self.vertices.len());
        }
        let count = meshopt::optimize_vertex_fetch_in_place(&mut self.indices, &mut self.vertices);
        self.vertices.truncate(count);
        self
    }

    pub(super) fn attribute<T>(&self, of: impl Fn(&Vertex) -> T) -> Vec<T> {
        self.vertices.iter().map(of).collect()
    }
}
