//! The ground under the turntable.

use glam::{Vec2, Vec3};
use paddock_gltf::Material;

use super::{Aabb, Detail, Finish, Geometry, Layout, Model, Page, Part, Shape, Vertex};

/// Metres from the middle to the edge: far enough for haze to hide it.
const REACH: f32 = 20_000.0;

impl Model {
    /// A matte plane of mid grey, at `height`.
    pub(crate) fn floor(height: f32) -> Self {
        // Rings that double in size, since one vast triangle would lose precision where it is clipped.
        let rings = std::iter::successors(Some(REACH), |reach| (*reach > 10.0).then_some(reach / 2.0)).chain([0.0]);
        let vertex = |at: Vec2| Vertex {
            position: Vec3::new(at.x, height, at.y),
            normal: [0, i16::MAX, 0, 0],
            uvs: [Vec2::ZERO; 2],
            colour: [92, 92, 93, 255],
        };
        let ring = |reach: f32| [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y].map(|corner| vertex(corner * reach));
        let vertices: Vec<Vertex> = rings.flat_map(ring).collect();
        let quad = |outer: u32| {
            let next = outer / 4 * 4 + (outer + 1) % 4;
            [outer, next, next + 4, outer, next + 4, outer + 4]
        };
        let indices: Vec<u32> = (0..vertices.len() as u32 - 4).flat_map(quad).collect();
        let parts = vec![Part { indices: 0..indices.len() as u32, shading: Default::default() }];
        let bounds = Aabb::around(vertices.iter().map(|vertex| vertex.position));
        let cells = vec![Shape { bounds, details: vec![Detail { error: 0.0, parts }] }];
        let finishes = vec![Finish::of(&Material { roughness: 0.86, ..Material::default() }, |_| None)];
        Self {
            geometry: Geometry { vertices, indices, pages: vec![Page::default()], finishes, ..Geometry::default() },
            layout: Layout::Scenery { cells, repeats: Vec::new() },
        }
    }
}
