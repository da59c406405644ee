//! Turns a network of roads into triangles.

pub(super) mod deck;
pub(super) mod ground;
pub(super) mod paint;
pub(super) mod rail;
pub(super) mod relief;
pub(super) mod ribs;
pub(super) mod section;
pub(super) mod strip;
pub(super) mod terrain;

use glam::{Vec2, Vec3};
use paddock_pipeline::scene::Geometry;

/// The side of a chunk in metres: small enough to cull, and large enough that a circuit has only dozens.
const CHUNK: f32 = 256.0;
/// The side of a chunk of the big triangles far from the road.
const FAR_CHUNK: f32 = 2048.0;

/// A square of the map, whose triangles are drawn or culled together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Chunk {
    far: bool,
    cell: [i32; 2],
}

impl Chunk {
    /// The chunk for something `size` metres across.
    fn holding(centre: Vec3, size: f32) -> Self {
        let far = size > CHUNK / 4.0;
        Self { far, cell: [centre.x, centre.z].map(|at| (at / if far { FAR_CHUNK } else { CHUNK }).floor() as i32) }
    }

    fn name(self, part: &str) -> String {
        format!("{part}{}_{}_{}", if self.far { "_far" } else { "" }, self.cell[0], self.cell[1])
    }
}

/// Adds a flat face whose corners run anticlockwise.
fn add_quad(geometry: &mut Geometry, corners: [Vec3; 4]) {
    let first = geometry.positions.len() as u32;
    let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(Vec3::Y);
    let (u, v) = normal.any_orthonormal_pair();
    geometry.positions.extend(corners);
    geometry.normals.extend([normal; 4]);
    geometry.uvs.extend(corners.map(|corner| Vec2::new(corner.dot(u), corner.dot(v))));
    geometry.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
}
