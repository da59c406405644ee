//! Everything that a wheel can roll on, as one welded mesh. What is drawn and what is felt both come from it.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_formats::collision::CollisionMesh;
use paddock_pipeline::scene::{Geometry, Mesh, Scene};

use super::Chunk;
use crate::track::survey::to_plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::track) enum Part {
    Road,
    /// The tarmac of a junction.
    Mouth,
    Kerb,
    Land,
}

/// What a triangle is made of. Materials are indices into the scene's collision surfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::track) struct Finish {
    pub(in crate::track) part: Part,
    pub(in crate::track) material: u16,
    /// Paint grips as the tarmac under it does.
    pub(in crate::track) surface: u16,
    /// The triangle closes a circuit, so its distances of zero stand for a whole lap.
    pub(in crate::track) closes_lap: bool,
}

impl Finish {
    pub(in crate::track) fn new(part: Part, material: u16) -> Self {
        Self { part, material, surface: material, closes_lap: false }
    }
}

type ByFinish = BTreeMap<Finish, Vec<[u32; 3]>>;

#[derive(Default)]
pub(in crate::track) struct Ground {
    pub(in crate::track) positions: Vec<Vec3>,
    /// Each vertex's offset from its road's centreline and distance along it.
    uvs: Vec<Vec2>,
    pub(in crate::track) triangles: Vec<[u32; 3]>,
    pub(in crate::track) finishes: Vec<Finish>,
}

impl Ground {
    pub(super) fn add_vertex(&mut self, position: Vec3, uv: Vec2) -> u32 {
        self.positions.push(position);
        self.uvs.push(uv);
        self.positions.len() as u32 - 1
    }

    pub(super) fn add_triangle(&mut self, corners: [u32; 3], finish: Finish) {
        self.triangles.push(corners);
        self.finishes.push(finish);
    }

    /// Twice a triangle's area in plan, which is negative if it faces down.
    pub(super) fn area(&self, corners: [u32; 3]) -> f64 {
        let [a, b, c] = corners.map(|corner| to_plan(self.positions[corner as usize]));
        (b - a).perp_dot(c - a)
    }

    pub(super) fn corners(&self, triangle: [u32; 3]) -> [Vec3; 3] {
        triangle.map(|corner| self.positions[corner as usize])
    }

    /// Adds the ground to `scene`, as collision and in chunks to draw. `tint` shades the land.
    pub(in crate::track) fn add_to(self, scene: &mut Scene, lap: f32, tint: impl Fn(Vec3) -> Vec3) {
        // Tarmac is shaded apart from what lies beside it, so that a bank does not darken the road's edge.
        let is_paved = |finish: &Finish| usize::from(matches!(finish.part, Part::Road | Part::Mouth));
        let mut normals = vec![[Vec3::ZERO; 2]; self.positions.len()];
        let mut groups: BTreeMap<(Part, Chunk), ByFinish> = BTreeMap::new();
        for (&triangle, finish) in self.triangles.iter().zip(&self.finishes) {
            let [a, b, c] = self.corners(triangle);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            triangle.iter().for_each(|&corner| normals[corner as usize][is_paved(finish)] += normal);
            let part = if finish.part == Part::Mouth { Part::Road } else { finish.part };
            let chunk = Chunk::holding((a + b + c) / 3.0, (a.max(b).max(c) - a.min(b).min(c)).max_element());
            groups.entry((part, chunk)).or_default().entry(*finish).or_default().push(triangle);
        }
        let mut renumbered = vec![u32::MAX; self.positions.len()];
        for ((part, chunk), by_finish) in groups {
            let name = match part {
                Part::Road | Part::Mouth => "road",
                Part::Kerb => "kerb",
                Part::Land => "terrain",
            };
            let mut mesh = Mesh::named(chunk.name(name));
            for (finish, mut triangles) in by_finish {
                let mut used: Vec<usize> = Vec::new();
                for corner in triangles.as_flattened_mut() {
                    if renumbered[*corner as usize] == u32::MAX {
                        renumbered[*corner as usize] = used.len() as u32;
                        used.push(*corner as usize);
                    }
                    *corner = renumbered[*corner as usize];
                }
                used.iter().for_each(|&vertex| renumbered[vertex] = u32::MAX);
                let uv = |&vertex: &usize| match (finish.part, self.uvs[vertex]) {
                    (Part::Mouth | Part::Land, _) => self.positions[vertex].xz(),
                    (_, uv) if finish.closes_lap && uv.y == 0.0 => uv.with_y(lap),
                    (_, uv) => uv,
                };
                let tinted = used.iter().filter(|_| finish.part == Part::Land);
                let geometry = Geometry {
                    positions: used.iter().map(|&vertex| self.positions[vertex]).collect(),
                    normals: used.iter().map(|&at| normals[at][is_paved(&finish)].normalize_or(Vec3::Y)).collect(),
                    uvs: used.iter().map(uv).collect(),
                    colours: tinted.map(|&vertex| tint(self.positions[vertex]).extend(1.0)).collect(),
                    triangles,
                    ..Geometry::default()
                };
                mesh.add(&scene.collision.surfaces[usize::from(finish.material)], &geometry);
            }
            scene.add_shape(mesh.name.clone(), None, mesh);
        }
        let surfaces = self.finishes.iter().map(|finish| finish.surface).collect();
        scene.collision.meshes.push(CollisionMesh { positions: self.positions, triangles: self.triangles, surfaces });
    }
}
