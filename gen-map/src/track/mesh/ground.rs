//! Everything that a wheel can roll on, as one welded mesh. What is drawn and what is felt both come from it.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_formats::collision::CollisionMesh;
use paddock_pipeline::scene::{Geometry, Mesh, Primitive, Scene};

use super::Chunk;
use crate::palette::{Blend, Palette};
use crate::track::survey::to_plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::track) enum Part {
    Road,
    /// The tarmac of a junction.
    Mouth,
    Kerb,
    Land,
}

/// Where a triangle's vertex colours come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::track) enum Colouring {
    /// It has none.
    Plain,
    /// They darken its material.
    Shaded,
    /// They are its whole colour, so that it can fade into another material.
    Blended,
    /// It is blended, and waits to be given the material of a layer.
    Layered,
}

/// What a triangle is made of. Materials are indices into the scene's collision surfaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::track) struct Finish {
    pub(in crate::track) part: Part,
    pub(in crate::track) material: u16,
    /// Paint grips as the tarmac under it does.
    pub(in crate::track) surface: u16,
    pub(in crate::track) colouring: Colouring,
    /// The triangle closes a circuit, so its distances of zero stand for a whole lap.
    pub(in crate::track) closes_lap: bool,
}

impl Finish {
    pub(super) const OPEN_LAND: Self = Self { colouring: Colouring::Layered, ..Self::new(Part::Land, 0) };

    pub(in crate::track) const fn new(part: Part, material: u16) -> Self {
        Self { part, material, surface: material, colouring: Colouring::Plain, closes_lap: false }
    }

    pub(super) fn is_open_land(&self) -> bool {
        self.part == Part::Land && self.colouring != Colouring::Plain
    }

    fn is_paved(&self) -> bool {
        matches!(self.part, Part::Road | Part::Mouth)
    }
}

/// All that a vertex has but its position. One on a road's edge is coloured once for the road and once for the land.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vertex {
    /// Its offset from its road's centreline and distance along it.
    pub(super) uv: Vec2,
    pub(super) road_colour: Vec3,
    /// Until the layers are laid, this is the colour of what has spilt here from a road or a snow bank.
    pub(super) land_colour: Vec3,
    /// How much of the land that hides.
    pub(super) spill: f32,
    /// With none, the land's grain is laid from straight above.
    pub(super) land_uv: Option<Vec2>,
    /// Metres from the nearest tarmac.
    pub(super) from_road: f32,
    /// Radians, where the mesh is no guide to it.
    pub(super) slope: Option<f32>,
    pub(super) is_verge: bool,
}

type ByFinish = BTreeMap<Finish, Vec<[u32; 3]>>;

#[derive(Default)]
pub(in crate::track) struct Ground {
    pub(in crate::track) positions: Vec<Vec3>,
    pub(super) vertices: Vec<Vertex>,
    pub(in crate::track) triangles: Vec<[u32; 3]>,
    pub(in crate::track) finishes: Vec<Finish>,
}

impl Ground {
    pub(super) fn add_vertex(&mut self, position: Vec3, vertex: Vertex) -> u32 {
        self.positions.push(position);
        self.vertices.push(vertex);
        self.positions.len() as u32 - 1
    }

    /// Adds a vertex of open land, `share` of the way along an edge.
    pub(super) fn add_between(&mut self, from: u32, to: u32, share: f32) -> u32 {
        let [near, far] = [from, to].map(|end| self.vertices[end as usize]);
        let vertex = Vertex {
            land_colour: near.land_colour.lerp(far.land_colour, share),
            spill: near.spill.max(far.spill),
            land_uv: near.land_uv.zip(far.land_uv).map(|(near, far)| near.lerp(far, share)),
            from_road: near.from_road + (far.from_road - near.from_road) * share,
            ..Vertex::default()
        };
        self.add_vertex(self.positions[from as usize].lerp(self.positions[to as usize], share), vertex)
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

    /// Adds the ground to `scene`, as collision and in chunks to draw.
    pub(in crate::track) fn add_to(self, scene: &mut Scene, lap: f32, palette: &Palette) {
        // Tarmac is shaded apart from what lies beside it, so that a bank does not darken the road's edge.
        let is_paved = |finish: &Finish| usize::from(finish.is_paved());
        let mut normals = vec![[Vec3::ZERO; 2]; self.positions.len()];
        let mut groups: BTreeMap<(Part, Chunk), ByFinish> = BTreeMap::new();
        for (&triangle, finish) in self.triangles.iter().zip(&self.finishes) {
            let [a, b, c] = self.corners(triangle);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            triangle.iter().for_each(|&corner| normals[corner as usize][is_paved(finish)] += normal);
            let part = if finish.part == Part::Mouth { Part::Road } else { finish.part };
            let from_road =
                triangle.iter().map(|corner| self.vertices[*corner as usize].from_road).fold(f32::MAX, f32::min);
            let chunk = Chunk::holding((a + b + c) / 3.0, (a.max(b).max(c) - a.min(b).min(c)).max_element(), from_road);
            groups.entry((part, chunk)).or_default().entry(*finish).or_default().push(triangle);
        }
        let mut renumbered = vec![u32::MAX; self.positions.len()];
        let mut blends: BTreeMap<u16, Blend> = BTreeMap::new();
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
                let uv = |&vertex: &usize| match (finish.part, self.vertices[vertex].uv) {
                    _ if finish.is_open_land() => self.vertices[vertex].land_uv.unwrap_or(self.positions[vertex].xz()),
                    (Part::Mouth | Part::Land, _) => self.positions[vertex].xz(),
                    (_, uv) if finish.closes_lap && uv.y == 0.0 => uv.with_y(lap),
                    (_, uv) => uv,
                };
                let material = &scene.collision.surfaces[usize::from(finish.material)];
                let blend = (finish.colouring == Colouring::Blended)
                    .then(|| &*blends.entry(finish.material).or_insert_with(|| palette.blend(material)));
                let colour = |&vertex: &usize| {
                    let Vertex { road_colour, land_colour, .. } = self.vertices[vertex];
                    let colour = if finish.is_paved() { road_colour } else { land_colour };
                    blend.map_or(colour.extend(1.0), |blend| blend.vertex(colour))
                };
                let geometry = Geometry {
                    positions: used.iter().map(|&vertex| self.positions[vertex]).collect(),
                    normals: used.iter().map(|&at| normals[at][is_paved(&finish)].normalize_or(Vec3::Y)).collect(),
                    uvs: used.iter().map(uv).collect(),
                    colours: if finish.colouring == Colouring::Plain {
                        Vec::new()
                    } else {
                        used.iter().map(colour).collect()
                    },
                    triangles,
                    ..Geometry::default()
                };
                let material = blend.map_or(material, |blend| &blend.material);
                if mesh.primitives.iter().any(|primitive| primitive.material == *material) {
                    mesh.add(material, &geometry);
                } else {
                    mesh.primitives.push(Primitive { material: material.clone(), geometry });
                }
            }
            scene.add_shape(mesh.name.clone(), None, mesh);
        }
        let surfaces = self.finishes.iter().map(|finish| finish.surface).collect();
        scene.collision.meshes.push(CollisionMesh { positions: self.positions, triangles: self.triangles, surfaces });
    }
}
