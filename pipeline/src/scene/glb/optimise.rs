//! Welds and orders triangles for the GPU, with meshoptimizer.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::crowding::is_crowded;
use super::lod::Level;
use crate::memo::Key;
use crate::scene::{Primitive, Scene, Tangents};

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// Linear, in 16 bits since 8 would band in the dark.
    pub colour: [u16; 4],
    pub second_uv: Vec2,
    /// Signed fractions.
    tangent: [i16; 4],
}

impl Vertex {
    pub(super) fn tangent(&self) -> Vec4 {
        let tangent = Vec4::from(self.tangent.map(f32::from));
        tangent.truncate().normalize_or(Vec3::X).extend(tangent.w.signum())
    }
}

#[derive(Serialize, Deserialize)]
struct Indices(#[serde(with = "paddock_formats::bulk::raw")] Vec<u32>);

/// A primitive's triangles as they will be stored.
pub(super) struct Indexed<'a> {
    pub material: &'a str,
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// Those that its generator gave.
    pub levels: Vec<Level>,
    pub has_uvs: bool,
    pub has_second_uvs: bool,
    pub has_tangents: bool,
    /// Whether its texture is laid on once, and is no repeating pattern.
    pub has_picture: bool,
    pub has_colours: bool,
}

impl<'a> Indexed<'a> {
    /// The primitive with equal vertices joined, or `None` if that leaves no triangle.
    pub(super) fn welded(primitive: &'a Primitive, scene: &Scene) -> Option<Self> {
        let (geometry, material) = (&primitive.geometry, scene.materials.get(&primitive.material));
        let maps = || material.into_iter().flat_map(|material| material.maps.values());
        let uv_scale = maps().next().map(|map| map.tile.map_or(1.0, f32::recip));
        let has_second_uvs = maps().any(|map| map.channel == 1);
        let vertex = |index: usize, tangent: Vec4| Vertex {
            position: geometry.positions[index],
            normal: geometry.normals.get(index).map_or(Vec3::Y, |normal| normal.normalize_or(Vec3::Y)),
            uv: uv_scale.zip(geometry.uvs.get(index)).map_or(Vec2::ZERO, |(scale, uv)| uv * scale),
            colour: geometry
                .colours
                .get(index)
                .map_or([u16::MAX; 4], |colour| colour.to_array().map(|channel| (channel * 65535.0 + 0.5) as u16)),
            second_uv: geometry.second_uvs.get(index).filter(|_| has_second_uvs).copied().unwrap_or_default(),
            tangent: tangent.to_array().map(|part| (part * f32::from(i16::MAX)) as i16),
        };
        let split = material.and_then(|material| Tangents::of(geometry, material));
        let vertices: Vec<Vertex> = match &split {
            Some(it) => {
                it.vertices.iter().zip(&it.tangents).map(|(&at, &tangent)| vertex(at as usize, tangent)).collect()
            }
            None => (0..geometry.positions.len()).map(|at| vertex(at, Vec4::ZERO)).collect(),
        };
        let triangles = split.as_ref().map_or(&geometry.triangles, |split| &split.triangles);
        let (count, remap) = meshopt::generate_vertex_remap(&vertices, None);
        let joined = |triangles: &[[u32; 3]]| -> Vec<u32> {
            let joined = triangles.iter().map(|corners| corners.map(|corner| remap[corner as usize]));
            joined.filter(|[a, b, c]| a != b && b != c && c != a).flatten().collect()
        };
        let levels = geometry.lods.iter().filter(|_| split.is_none());
        let levels = levels.map(|(error, triangles)| Level { indices: joined(triangles), error: *error });
        let indices = joined(triangles);
        (!indices.is_empty()).then(|| Self {
            material: &primitive.material,
            vertices: meshopt::remap_vertex_buffer(&vertices, count, &remap),
            indices,
            levels: levels.filter(|level| !level.indices.is_empty()).collect(),
            has_uvs: uv_scale.is_some(),
            has_second_uvs,
            has_tangents: split.is_some(),
            has_picture: maps().any(|map| map.tile.is_none()),
            has_colours: !geometry.colours.is_empty(),
        })
    }

    /// Orders triangles for the vertex cache and vertices by first use, dropping those that have none.
    pub(super) fn ordered(mut self) -> Self {
        if !is_crowded(self.indices.iter().copied(), self.vertices.len()) {
            let (indices, count) = (&self.indices, self.vertices.len());
            let order = || Indices(meshopt::optimize_vertex_cache(indices, count));
            self.indices = Key::new("order of triangles").with(indices).with(&[count]).remember(order).0;
        }
        self.levels.iter().for_each(|level| self.indices.extend(&level.indices));
        let count = meshopt::optimize_vertex_fetch_in_place(&mut self.indices, &mut self.vertices);
        self.vertices.truncate(count);
        for level in self.levels.iter_mut().rev() {
            level.indices = self.indices.split_off(self.indices.len() - level.indices.len());
        }
        self
    }

    pub(super) fn attribute<T>(&self, of: impl Fn(&Vertex) -> T) -> Vec<T> {
        self.vertices.iter().map(of).collect()
    }
}
