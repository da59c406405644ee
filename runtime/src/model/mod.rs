//! Turns a GLB into the few large buffers that the renderer draws.
//!
//! Materials are rows of one table and textures are layers of arrays, so a change of material costs no draw call.

mod finish;
mod floor;
mod jointed;
mod scenery;
mod source;
mod textures;

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2, Vec3};

pub(crate) use finish::Finish;
pub(crate) use jointed::Joints;
pub(crate) use source::Source;
pub(crate) use textures::{Layers, MOST_LAYERS, Page};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    pub(crate) position: Vec3,
    /// Signed fractions, then the material's index.
    pub(crate) normal: [i16; 4],
    pub(crate) uvs: [Vec2; 2],
    /// The square roots of linear RGB, which spends the bits where the eye needs them, then opacity.
    pub(crate) colour: [u8; 4],
}

/// The joints that carry a vertex.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Influence {
    pub(crate) joints: [u16; 4],
    pub(crate) weights: [u16; 4],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub(crate) min: Vec3,
    pub(crate) max: Vec3,
}

impl Aabb {
    pub(crate) const EMPTY: Self = Self { min: Vec3::MAX, max: Vec3::MIN };

    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub(crate) fn half(self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO) / 2.0
    }

    pub(crate) fn transformed(self, transform: &Affine3A) -> Self {
        let centre = transform.transform_point3(self.centre());
        let half = transform.matrix3.abs() * self.half();
        Self { min: centre - half, max: centre + half }
    }

    pub(crate) fn distance_to(self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }
}

/// Triangles that one call draws.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub(crate) indices: Range<u32>,
    pub(crate) shading: Shading,
}

/// What the triangles of one call share. Sorted so, what is solid comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shading {
    pub(crate) coverage: Coverage,
    /// Whether it needs more of its material than a colour texture, which costs more to draw.
    pub(crate) is_mapped: bool,
    /// An index into [`Geometry::pages`].
    pub(crate) page: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Coverage {
    #[default]
    Solid,
    /// It has holes, and the rest of it writes depth and casts shadows.
    Cutout,
    /// It is seen through, as glass is.
    Blended,
}

impl Shading {
    pub(crate) fn is_blended(self) -> bool {
        self.coverage == Coverage::Blended
    }

    /// Whether one call can draw both into a shadow map, where only holes need a texture.
    pub(crate) fn shadows_like(self, other: Self) -> bool {
        self == other || (self.coverage, other.coverage) == (Coverage::Solid, Coverage::Solid)
    }
}

/// One level of detail. Its opaque parts are next to one another in the index buffer.
#[derive(Clone, Debug)]
pub(crate) struct Detail {
    /// How far it may stray from the true shape, in metres.
    pub(crate) error: f32,
    pub(crate) parts: Vec<Part>,
}

/// Something that is culled as one, with its levels of detail from fine to coarse.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub(crate) bounds: Aabb,
    pub(crate) details: Vec<Detail>,
}

impl Detail {
    pub(crate) fn triangles(&self) -> usize {
        self.parts.iter().map(|part| part.indices.len() / 3).sum()
    }
}

impl Shape {
    /// The index of the coarsest level that strays no more than `error`.
    pub(crate) fn detail_within(&self, error: f32) -> usize {
        self.details.iter().rposition(|detail| detail.error <= error).unwrap_or(0)
    }
}

/// A mesh that many nodes share.
#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) shape: Shape,
    pub(crate) clusters: Vec<Cluster>,
}

/// Copies that are near one another, so that one test can cull them all.
#[derive(Clone, Debug)]
pub(crate) struct Cluster {
    pub(crate) bounds: Aabb,
    /// Half the size of the largest.
    pub(crate) reach: f32,
    pub(crate) copies: Vec<Placed>,
}

#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(crate) transform: Affine3A,
    pub(crate) bounds: Aabb,
    pub(crate) scale: f32,
}

/// What goes to the GPU.
#[derive(Default)]
pub(crate) struct Geometry {
    pub(crate) vertices: Vec<Vertex>,
    /// One for each vertex, or none in scenery.
    pub(crate) influences: Vec<Influence>,
    pub(crate) indices: Vec<u32>,
    pub(crate) pages: Vec<Page>,
    /// One for each material.
    pub(crate) finishes: Vec<Finish>,
}

/// What stays behind, to decide what to draw.
pub(crate) enum Layout {
    /// It stands where it was built. Cells that are near one another are near in the index buffer too.
    Scenery { cells: Vec<Shape>, repeats: Vec<Repeat> },
    /// It is placed and posed each frame. `rest` holds each joint as the file has it.
    Jointed { shape: Shape, rest: Vec<Affine3A>, materials: Vec<(String, Vec3)> },
}

pub(crate) struct Model {
    pub(crate) geometry: Geometry,
    pub(crate) layout: Layout,
}

impl Layout {
    pub(crate) fn bounds(&self) -> Aabb {
        match self {
            Self::Scenery { cells, repeats } => {
                let copies = repeats.iter().flat_map(|repeat| &repeat.clusters).map(|cluster| cluster.bounds);
                cells.iter().map(|cell| cell.bounds).chain(copies).fold(Aabb::EMPTY, Aabb::union)
            }
            Self::Jointed { shape, .. } => shape.bounds,
        }
    }
}

/// The errors, in metres, for which a level of detail is put together from those of each primitive.
const DETAIL_ERRORS: [f32; 7] = [0.0, 0.015, 0.05, 0.15, 0.5, 1.5, 4.0];

/// A coarser level costs a draw call, so it must have no more than this share of the last one's triangles.
const DETAIL_SAVING: f32 = 0.6;

/// A primitive whose vertices are already in the buffer.
struct Appended<'a> {
    primitive: &'a source::Primitive,
    first_vertex: u32,
    scale: f32,
    mirrored: bool,
}

impl Appended<'_> {
    fn triangles(&self, error: f32) -> impl Iterator<Item = [u32; 3]> {
        let corners = self.primitive.geometry.triangles_within(error / self.scale).iter();
        let order = if self.mirrored { [0, 2, 1] } else { [0, 1, 2] };
        corners.map(move |corners| order.map(|corner| corners[corner] + self.first_vertex))
    }
}

impl Geometry {
    /// Adds the vertices of `primitive`, with `tint` in their colour.
    fn append<'a>(&mut self, primitive: &'a source::Primitive, transform: &Affine3A, tint: Vec3) -> Appended<'a> {
        let first_vertex = self.vertices.len() as u32;
        self.vertices.extend(primitive.vertices(transform, tint));
        let mirrored = transform.matrix3.determinant() < 0.0;
        Appended { primitive, first_vertex, scale: largest_scale(transform), mirrored }
    }

    /// Adds the triangles of `primitives`, at each level of detail that is worth having.
    fn shape(&mut self, primitives: Vec<Appended>, bounds: Aabb) -> Shape {
        let mut drawn: Vec<(Shading, &Appended)> = primitives
            .iter()
            .flat_map(|it| it.primitive.material.shadings().map(move |shading| (shading, it)))
            .collect();
        // Blended ones keep the file's order within a page, as layers such as an iris and its highlight need.
        drawn.sort_by_key(|(shading, _)| *shading);
        let mut details = Vec::new();
        let mut last_count = f32::INFINITY;
        for error in DETAIL_ERRORS {
            let count = primitives.iter().map(|appended| appended.triangles(error).count()).sum::<usize>() as f32;
            if count > last_count * DETAIL_SAVING {
                continue;
            }
            last_count = count;
            let mut parts: Vec<Part> = Vec::new();
            for &(shading, appended) in &drawn {
                let start = self.indices.len() as u32;
                self.indices.extend(appended.triangles(error).flatten());
                let end = self.indices.len() as u32;
                match parts.last_mut() {
                    Some(last) if last.shading == shading => last.indices.end = end,
                    _ => parts.push(Part { indices: start..end, shading }),
                }
            }
            details.push(Detail { error, parts });
        }
        Shape { bounds, details }
    }
}

fn largest_scale(transform: &Affine3A) -> f32 {
    let axes = transform.matrix3;
    axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length()).max(1e-6)
}

#[cfg(test)]
mod tests;
