//! Static batching: fewer draw calls, for an engine that is told of no instancing.

use std::collections::BTreeMap;

use super::{Mesh, Primitive, Scene, SceneNode};

/// The side of a batch, in metres. An engine can still leave out those that are behind the camera.
const CELL: f32 = 384.0;
/// A mesh with more triangles than this stays shared by its copies, since each in a batch adds to the file.
const MOST_COPIED: usize = 512;
/// So does one whose copies come to more triangles than this.
const MOST_IN_COPIES: usize = 400_000;

impl Scene {
    /// The same picture, with the meshes of each cell of a grid made one. A node stays if it has `extras`, or is on
    /// the way to one that stays.
    pub(super) fn batched(&self) -> Self {
        let copies = self.copies();
        let is_shared = |mesh: usize| {
            let triangles = self.meshes[mesh].triangle_count();
            copies[mesh] > 1 && (triangles > MOST_COPIED || copies[mesh] * triangles > MOST_IN_COPIES)
        };
        let keeps_mesh = |node: &SceneNode| !node.extras.is_empty() || node.mesh.is_some_and(is_shared);
        let mut stays: Vec<bool> = self.nodes.iter().map(keeps_mesh).collect();
        for (index, node) in self.nodes.iter().enumerate().rev() {
            node.parent.into_iter().for_each(|parent| stays[parent] |= stays[index]);
        }

        let mut scene = Self { materials: self.materials.clone(), ..Self::default() };
        let (mut cells, mut meshes, mut numbers) = (BTreeMap::new(), BTreeMap::new(), Vec::new());
        for ((node, transform), stays) in self.nodes.iter().zip(self.world_transforms()).zip(stays) {
            let (kept, merged) = if keeps_mesh(node) { (node.mesh, None) } else { (None, node.mesh) };
            if let Some(mesh) = merged.map(|mesh| &self.meshes[mesh]) {
                let bounds = mesh.bounds();
                let cell = (transform.transform_point3(bounds.min.midpoint(bounds.max)) / CELL).round().as_ivec3();
                let name = || Mesh::named(format!("scenery_{}_{}", cell.x, cell.z));
                let batch = cells.entry((cell.x, cell.z)).or_insert_with(name);
                for Primitive { material, geometry } in &mesh.primitives {
                    let mut geometry = geometry.transformed(transform);
                    geometry.lods.clear();
                    batch.add(material, &geometry);
                }
            }
            let mesh =
                kept.map(|mesh| *meshes.entry(mesh).or_insert_with(|| scene.add_mesh(self.meshes[mesh].clone())));
            let parent = node.parent.and_then(|parent| numbers[parent]);
            numbers.push(stays.then(|| scene.add_node(SceneNode { parent, mesh, ..node.clone() })));
        }
        for batch in cells.into_values() {
            scene.add_shape(batch.name.clone(), None, batch);
        }
        scene
    }
}
