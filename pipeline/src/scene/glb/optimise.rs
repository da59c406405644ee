//! Welds and orders triangles for the GPU, and simplifies them into levels of detail, with meshoptimizer.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use meshopt::{SimplifyOptions, VertexDataAdapter};

use super::crowding::is_crowded;
use super::plates;
use crate::memo::Key;
use crate::scene::{Primitive, Scene};

/// Below this many triangles a draw costs more than its triangles do.
const FEWEST_TO_SIMPLIFY: usize = 32;
/// The error allowed to each level of detail, as a share of the whole mesh's size.
const LEVEL_ERRORS: [f32; 4] = [0.002, 0.008, 0.03, 0.08];
/// A level is kept only if it has at most this share of the triangles of the one before.
const WORTHWHILE: f32 = 0.7;
/// A change of normal by one counts as this many times the allowed error, which keeps creases from smearing.
const NORMAL_WEIGHT: f32 = 2.0;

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
    pub has_colours: bool,
}

/// Fewer triangles over the same vertices.
pub(super) struct Level {
    pub indices: Vec<u32>,
    /// How far its surface may be from the full one, in metres.
    pub error: f32,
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

    /// Ever coarser versions, for a mesh that is `size` metres across.
    pub(super) fn levels(&self, size: f32) -> Arc<Vec<Level>> {
        let key = Key::new("levels of detail").with(&self.vertices).with(&self.indices).with(&[size]);
        key.remember(
            |levels: &Vec<Level>| levels.iter().map(|level| size_of_val(&*level.indices)).sum(),
            || if self.has_crowded_places() { Vec::new() } else { self.simplify(size) },
        )
    }

    /// The simplifier takes all the vertices at one place for one.
    fn has_crowded_places(&self) -> bool {
        let (count, places) = meshopt::generate_vertex_remap(&self.attribute(|vertex| vertex.position), None);
        is_crowded(self.indices.iter().map(|&index| places[index as usize]), count)
    }

    fn simplify(&self, size: f32) -> Vec<Level> {
        let mut levels: Vec<Level> = Vec::new();
        if self.indices.len() < 3 * FEWEST_TO_SIMPLIFY {
            return levels;
        }
        let rimless = plates::without_rims(&self.attribute(|vertex| vertex.position), &self.indices);
        let bytes = bytemuck::cast_slice(&self.vertices);
        let Ok(positions) = VertexDataAdapter::new(bytes, size_of::<Vertex>(), 0) else { return levels };
        let normals: Vec<f32> = self.vertices.iter().flat_map(|vertex| vertex.normal.to_array()).collect();
        let unlocked = vec![false; self.vertices.len()];
        // Hard edges split vertices, and only `Permissive` collapses across a split. A border may meet another mesh.
        let options = SimplifyOptions::ErrorAbsolute
            | SimplifyOptions::Permissive
            | SimplifyOptions::Prune
            | SimplifyOptions::LockBorder;
        for share in LEVEL_ERRORS {
            let (finer, inherited) =
                levels.last().map_or((&rimless.indices, rimless.error), |level| (&level.indices, level.error));
            let before = levels.last().map_or(&self.indices, |level| &level.indices).len();
            if before < 3 * FEWEST_TO_SIMPLIFY {
                break;
            }
            let mut error = 0.0;
            let mut indices = meshopt::simplify_with_attributes_and_locks(
                finer,
                &positions,
                &normals,
                &[NORMAL_WEIGHT * share; 3],
                size_of::<Vec3>(),
                &unlocked,
                finer.len() / 4,
                share * size,
                options,
                Some(&mut error),
            );
            if !indices.is_empty() && indices.len() as f32 <= WORTHWHILE * before as f32 {
                meshopt::optimize_vertex_cache_in_place(&mut indices, self.vertices.len());
                levels.push(Level { indices, error: inherited + error });
            }
        }
        levels
    }

    pub(super) fn attribute<T>(&self, of: impl Fn(&Vertex) -> T) -> Vec<T> {
        self.vertices.iter().map(of).collect()
    }
}
