//! Lays out a level: meshes with many copies are instanced, and all else is merged into cells of a grid.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};

use super::{
    Aabb, Appended, Cluster, Detail, Geometry, Layout, Model, Part, Placed, Repeat, Shading, Shape, Source,
    largest_scale,
};

/// The side of a cell, in metres. Smaller cells cull more finely and cost more draw calls.
const CELL: f32 = 64.0;

/// The copies of a mesh are merged into cells, saving its draw calls, if that adds no more vertices than this.
const MERGED_VERTICES: usize = 60_000;

/// The errors of a cell's levels of detail, in metres.
const CELL_ERRORS: [f32; 3] = [0.0, 0.025, 0.25];

/// A primitive wider than this, in metres, is shared out among cells triangle by triangle. It keeps its full
/// detail, or it would crack at their borders, and a road would cut through its own paint.
const WIDE: f32 = 48.0;

/// Glass is sorted as a whole, so its cells are smaller.
const BLENDED_CELL: f32 = 16.0;

impl Model {
    pub(crate) fn scenery(mut source: Source) -> Self {
        let mut geometry = source.take_materials();
        let mut uses: BTreeMap<usize, Vec<Affine3A>> = BTreeMap::new();
        for node in source.order.iter().map(|&index| &source.nodes[index]) {
            node.mesh.into_iter().for_each(|mesh| uses.entry(mesh).or_default().push(node.world));
        }
        let (mut merged, mut repeats) = (Vec::new(), Vec::new());
        for (mesh, mut transforms) in uses {
            let primitives = &source.meshes[mesh];
            let vertices: usize = primitives.iter().map(|primitive| primitive.geometry.positions.len()).sum();
            if vertices * (transforms.len() - 1) > MERGED_VERTICES {
                let bounds = primitives.iter().map(|primitive| primitive.bounds).fold(Aabb::EMPTY, Aabb::union);
                // A mirrored copy has its triangles the other way round, so it cannot be an instance.
                let copies = transforms.extract_if(.., |transform| transform.matrix3.determinant() > 0.0);
                let copies = copies.map(|transform| Placed {
                    bounds: bounds.transformed(&transform),
                    scale: largest_scale(&transform),
                    transform,
                });
                let clusters = clusters(copies);
                let appended = primitives
                    .iter()
                    .map(|primitive| geometry.append(primitive, &Affine3A::IDENTITY, primitive.material.colour))
                    .collect();
                repeats.push(Repeat { shape: geometry.shape(appended, bounds), clusters });
            }
            for transform in &transforms {
                for primitive in primitives {
                    let appended = geometry.append(primitive, transform, primitive.material.colour);
                    merged.push((appended, primitive.bounds.transformed(transform)));
                }
            }
        }
        let cells = geometry.cells(&merged);
        Self { geometry, layout: Layout::Scenery { cells, repeats } }
    }
}

fn clusters(copies: impl Iterator<Item = Placed>) -> Vec<Cluster> {
    let mut cells: BTreeMap<u32, Cluster> = BTreeMap::new();
    for copy in copies {
        let empty = Cluster { bounds: Aabb::EMPTY, reach: 0.0, copies: Vec::new() };
        let cluster = cells.entry(z_order(copy.bounds.centre() / (2.0 * CELL))).or_insert(empty);
        cluster.bounds = cluster.bounds.union(copy.bounds);
        cluster.reach = cluster.reach.max(copy.bounds.half().max_element());
        cluster.copies.push(copy);
    }
    cells.into_values().collect()
}

/// Its shading, and its place along a Z-order curve. Sorted so, neighbours draw as one.
type CellKey = (Shading, u32);

impl Geometry {
    fn cells(&mut self, merged: &[(Appended, Aabb)]) -> Vec<Shape> {
        let mut cells: BTreeMap<CellKey, Shape> = BTreeMap::new();
        for error in CELL_ERRORS {
            for (key, indices) in self.binned(merged, error) {
                let (start, (shading, _)) = (self.indices.len() as u32, key);
                let bounds = || Aabb::around(indices.iter().map(|&index| self.vertices[index as usize].position));
                let cell = cells.entry(key).or_insert_with(|| Shape { bounds: bounds(), details: Vec::new() });
                self.indices.extend(indices);
                let part = Part { indices: start..self.indices.len() as u32, shading };
                cell.details.push(Detail { error, parts: vec![part] });
            }
        }
        cells.into_values().collect()
    }

    fn binned(&self, merged: &[(Appended, Aabb)], error: f32) -> BTreeMap<CellKey, Vec<u32>> {
        let mut bins: BTreeMap<CellKey, Vec<u32>> = BTreeMap::new();
        let drawn = merged.iter().flat_map(|it| it.0.primitive.material.shadings().map(move |shading| (shading, it)));
        for (shading, (appended, bounds)) in drawn {
            let side = if shading.is_blended() { BLENDED_CELL } else { CELL };
            let key = |point: Vec3| (shading, z_order(point / side));
            if bounds.half().max_element() * 2.0 <= WIDE {
                bins.entry(key(bounds.centre())).or_default().extend(appended.triangles(error).flatten());
                continue;
            }
            for corners in appended.triangles(0.0) {
                bins.entry(key(self.vertices[corners[0] as usize].position)).or_default().extend(corners);
            }
        }
        bins
    }
}

/// Interleaves the bits of a cell's column and row. The origin is in the middle of a cell, since levels gather there.
fn z_order(cell: Vec3) -> u32 {
    let spread = |coordinate: f32| {
        let bits = u32::from((coordinate + 21_845.5) as u16);
        [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
            .into_iter()
            .fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(cell.x) | spread(cell.z) << 1
}
