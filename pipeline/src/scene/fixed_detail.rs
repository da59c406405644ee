//! For an engine that reads no levels of detail: each copy of a mesh is given the one level that it needs.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::{Mesh, Primitive, Scene, SceneNode};

/// How far a shape may stray for each metre from which it is seen. It is about four pixels of 720.
const ERROR_PER_METRE: f32 = 0.005;

impl Scene {
    /// The same picture, in which a node that is never seen from near shows one of its generator's coarser levels.
    pub(super) fn with_fixed_detail(&self) -> Cow<'_, Self> {
        if self.nodes.iter().all(|node| node.nearest_view == 0.0) {
            return Cow::Borrowed(self);
        }
        let (mut scene, mut meshes) = (Self { materials: self.materials.clone(), ..Self::default() }, BTreeMap::new());
        for node in &self.nodes {
            let error = node.nearest_view * ERROR_PER_METRE / node.scale.max_element();
            let mesh = node.mesh.map(|index| {
                let whole = &self.meshes[index];
                let levels = whole.primitives.iter().flat_map(|primitive| &primitive.geometry.lods);
                let passed = levels.filter(|(own, _)| *own <= error).count();
                *meshes.entry((index, passed)).or_insert_with(|| scene.add_mesh(within(whole, error)))
            });
            scene.add_node(SceneNode { mesh, ..node.clone() });
        }
        Cow::Owned(scene)
    }
}

fn within(mesh: &Mesh, error: f32) -> Mesh {
    let level = |Primitive { material, geometry }: &Primitive| Primitive {
        material: material.clone(),
        geometry: geometry.subset(geometry.triangles_within(error).iter().copied()),
    };
    Mesh { name: mesh.name.clone(), primitives: mesh.primitives.iter().map(level).collect() }
}
