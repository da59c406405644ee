//! Brings a model within a budget of triangles, with meshoptimizer.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use meshopt::{SimplifyOptions, SimplifyVertex, VertexDataAdapter};

use super::Geometry;

/// Each pass's greatest error, as a share of the model's size, and whether it keeps the seams of textures. The second
/// runs only if the first cannot reach the budget.
const PASSES: [(f32, bool); 2] = [(0.01, true), (0.03, false)];
/// How much a change of normal and of vertex colour count. These keep reflections smooth and painted edges in place.
const WEIGHTS: [f32; 6] = [0.3, 0.3, 0.3, 0.5, 0.5, 0.5];

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    position: Vec3,
    normal: Vec3,
    colour: Vec3,
    uv: Vec2,
    /// Which geometry it is of.
    owner: u32,
}

impl Geometry {
    /// Those of its triangles, with only the vertices that they use.
    pub fn subset(&self, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        let (mut part, mut places) = (Self::default(), vec![u32::MAX; self.positions.len()]);
        for corners in triangles {
            let corners = corners.map(|corner| {
                let at = corner as usize;
                if places[at] == u32::MAX {
                    places[at] = part.positions.len() as u32;
                    part.positions.push(self.positions[at]);
                    part.normals.extend(self.normals.get(at));
                    part.uvs.extend(self.uvs.get(at));
                    part.colours.extend(self.colours.get(at));
                }
                places[at]
            });
            part.triangles.push(corners);
        }
        part
    }

    /// Leaves `all` with at most `budget` triangles between them, and says whether any had to go. They are simplified
    /// as one, so the error is even and no crack opens where two meet. The result may differ between platforms.
    pub fn simplify_together(all: &mut [&mut Self], budget: usize) -> bool {
        let count = |all: &[&mut Self]| all.iter().map(|geometry| geometry.triangles.len()).sum::<usize>();
        let is_over = count(all) > budget;
        for (error, keeps_seams) in PASSES {
            if count(all) > budget {
                collapse_edges(all, budget, error, keeps_seams);
            }
        }
        let left = count(all);
        for geometry in all.iter_mut().filter(|_| left > budget) {
            let share = geometry.triangles.len() as u64 * budget as u64 / left as u64;
            cluster(geometry, share as usize);
        }
        is_over
    }
}

/// The distinct vertices, and the triangles over them.
fn welded(all: &[&mut Geometry]) -> (Vec<Vertex>, Vec<u32>) {
    let (mut vertices, mut indices) = (Vec::new(), Vec::new());
    for (owner, geometry) in (0..).zip(all) {
        let first = vertices.len() as u32;
        indices.extend(geometry.triangles.iter().flatten().map(|corner| first + corner));
        vertices.extend(geometry.positions.iter().enumerate().map(|(at, &position)| Vertex {
            position,
            normal: geometry.normals.get(at).copied().unwrap_or_default(),
            colour: geometry.colours.get(at).copied().unwrap_or_default(),
            uv: geometry.uvs.get(at).copied().unwrap_or_default(),
            owner,
        }));
    }
    let (count, remap) = meshopt::generate_vertex_remap(&vertices, None);
    indices.iter_mut().for_each(|index| *index = remap[*index as usize]);
    let mut distinct = vec![Vertex::default(); count];
    vertices.iter().zip(remap).for_each(|(vertex, place)| distinct[place as usize] = *vertex);
    (distinct, indices)
}

fn collapse_edges(all: &mut [&mut Geometry], budget: usize, error: f32, keeps_seams: bool) {
    let (vertices, indices) = welded(all);
    let Ok(positions) = VertexDataAdapter::new(bytemuck::cast_slice(&vertices), size_of::<Vertex>(), 0) else { return };
    let mut flags = vec![SimplifyVertex::None; vertices.len()];
    for (at, first) in meshopt::generate_position_remap(&positions).into_iter().enumerate() {
        let (own, other) = (&vertices[at], &vertices[first as usize]);
        if own.owner != other.owner || (keeps_seams && own.uv != other.uv) {
            (flags[at], flags[first as usize]) = (SimplifyVertex::Protect, SimplifyVertex::Protect);
        }
    }
    let width = if all.iter().all(|geometry| geometry.colours.is_empty()) { 3 } else { WEIGHTS.len() };
    let attributes = |vertex: &Vertex| vertex.normal.to_array().into_iter().chain(vertex.colour.to_array()).take(width);
    let kept = meshopt::simplify_with_attributes_and_locks(
        &indices,
        &positions,
        &vertices.iter().flat_map(attributes).collect::<Vec<f32>>(),
        &WEIGHTS[..width],
        width * size_of::<f32>(),
        &flags,
        3 * budget,
        error,
        SimplifyOptions::Permissive | SimplifyOptions::Prune,
        None,
    );

    let mut owned: Vec<Vec<u32>> = vec![Vec::new(); all.len()];
    for corners in kept.as_chunks::<3>().0 {
        owned[vertices[corners[0] as usize].owner as usize].extend(corners);
    }
    for (geometry, corners) in all.iter_mut().zip(owned) {
        **geometry = gathered(geometry, &vertices, &corners);
    }
}

/// Triangles over `vertices`, with the attributes that `like` has.
fn gathered(like: &Geometry, vertices: &[Vertex], corners: &[u32]) -> Geometry {
    let mut used = corners.to_vec();
    used.sort_unstable();
    used.dedup();
    let of = |is_absent: bool| used.iter().filter(move |_| !is_absent).map(|&index| &vertices[index as usize]);
    let place = |corner: u32| used.partition_point(|&index| index < corner) as u32;
    Geometry {
        positions: of(false).map(|vertex| vertex.position).collect(),
        normals: of(like.normals.is_empty()).map(|vertex| vertex.normal).collect(),
        uvs: of(like.uvs.is_empty()).map(|vertex| vertex.uv).collect(),
        colours: of(like.colours.is_empty()).map(|vertex| vertex.colour).collect(),
        triangles: corners.as_chunks::<3>().0.iter().map(|triangle| triangle.map(place)).collect(),
    }
}

/// The last resort, which ignores how triangles join and so always reaches its budget.
fn cluster(geometry: &mut Geometry, budget: usize) {
    let bytes = bytemuck::cast_slice(&geometry.positions);
    let Ok(positions) = VertexDataAdapter::new(bytes, size_of::<Vec3>(), 0) else { return };
    let kept = meshopt::simplify_sloppy(geometry.triangles.as_flattened(), &positions, 3 * budget, f32::MAX, None);
    *geometry = geometry.subset(kept.as_chunks::<3>().0.iter().copied());
}
