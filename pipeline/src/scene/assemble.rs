//! Putting scenes together.

use glam::{Affine3A, Vec3};
use indexmap::IndexMap;
use paddock_formats::model::Bounds;
use paddock_gltf::bounds_of;

use super::{Geometry, Material, Mesh, Pose, Primitive, Scene, SceneNode};

impl Mesh {
    /// A mesh with no triangles yet.
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), primitives: Vec::new() }
    }

    /// Adds triangles, keeping one primitive for each material.
    pub fn add(&mut self, material: &str, geometry: &Geometry) {
        match self.primitives.iter_mut().find(|primitive| primitive.material == material) {
            Some(primitive) => primitive.geometry.append(geometry),
            None => self.primitives.push(Primitive { material: material.to_owned(), geometry: geometry.clone() }),
        }
    }

    pub fn bounds(&self) -> Bounds {
        bounds_of(self.points())
    }

    pub fn triangle_count(&self) -> usize {
        self.primitives.iter().map(|primitive| primitive.geometry.triangles.len()).sum()
    }

    fn points(&self) -> impl Iterator<Item = Vec3> {
        self.primitives.iter().flat_map(|primitive| primitive.geometry.positions.iter().copied())
    }
}

impl Scene {
    /// Returns the mesh's index.
    pub fn add_mesh(&mut self, mesh: Mesh) -> usize {
        self.meshes.push(mesh);
        self.meshes.len() - 1
    }

    /// Returns the node's index.
    pub fn add_node(&mut self, node: SceneNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Adds a mesh and one node that shows it, and returns the node's index.
    pub fn add_shape(&mut self, name: impl Into<String>, parent: Option<usize>, mesh: Mesh) -> usize {
        let mesh = self.add_mesh(mesh);
        self.add_instance(name, mesh, parent, Pose::default())
    }

    /// Adds a node that shows a mesh that is already here, and returns the node's index.
    pub fn add_instance(&mut self, name: impl Into<String>, mesh: usize, parent: Option<usize>, pose: Pose) -> usize {
        let Pose { translation, rotation, scale } = pose;
        let scale = Vec3::splat(scale);
        self.add_node(SceneNode { parent, translation, rotation, scale, mesh: Some(mesh), ..SceneNode::named(name) })
    }

    /// Adds all that `prop` shows as one mesh, with its materials, for [`Scene::add_instance`].
    pub fn add_prefab(&mut self, name: impl Into<String>, prop: &Self) -> usize {
        let mut mesh = [prop.merged(name)];
        self.adopt(&prop.materials, &mut mesh);
        self.meshes.extend(mesh);
        self.meshes.len() - 1
    }

    /// Stores an array in the GLB, where [`paddock_formats::bulk::Bulk`] finds it by name.
    pub fn add_bulk<T: bytemuck::Pod>(&mut self, name: impl Into<String>, items: &[T]) {
        self.bulk.insert(name.into(), bytemuck::cast_slice(items).to_vec());
    }

    /// Moves all of `other` in, with its top nodes under `parent`. Its collision is taken as it is, so `parent`
    /// should not be moved. Of two arrays with one name, the first stays.
    pub fn append(&mut self, mut other: Self, parent: Option<usize>) {
        let (first_node, first_mesh) = (self.nodes.len(), self.meshes.len());
        self.adopt(&other.materials, &mut other.meshes);
        self.meshes.extend(other.meshes);
        self.nodes.extend(other.nodes.into_iter().map(|node| SceneNode {
            parent: node.parent.map(|own| own + first_node).or(parent),
            mesh: node.mesh.map(|mesh| mesh + first_mesh),
            ..node
        }));
        for (name, bytes) in other.bulk {
            self.bulk.entry(name).or_insert(bytes);
        }
        self.collision.append(other.collision);
        self.copyright = self.copyright.take().or(other.copyright);
    }

    /// Takes in the materials that `meshes` wear. One whose name is taken by a different one, as from another
    /// palette, becomes `NAME.2`.
    fn adopt(&mut self, materials: &IndexMap<String, Material>, meshes: &mut [Mesh]) {
        let mut names: IndexMap<&str, String> = IndexMap::new();
        for (name, material) in materials {
            let (mut free, mut number) = (name.clone(), 1);
            while self.materials.entry(free.clone()).or_insert_with(|| material.clone()) != material {
                number += 1;
                free = format!("{name}.{number}");
            }
            names.insert(name, free);
        }
        for primitive in meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
            if let Some(name) = names.get(primitive.material.as_str()) {
                primitive.material.clone_from(name);
            }
        }
    }

    /// For each mesh, how many nodes show it.
    pub(super) fn copies(&self) -> Vec<usize> {
        let mut copies = vec![0; self.meshes.len()];
        self.nodes.iter().filter_map(|node| node.mesh).for_each(|mesh| copies[mesh] += 1);
        copies
    }

    /// For each node, the transform from its frame to the scene's.
    pub fn world_transforms(&self) -> Vec<Affine3A> {
        let mut transforms: Vec<Affine3A> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let local = Affine3A::from_scale_rotation_translation(node.scale, node.rotation, node.translation);
            transforms.push(node.parent.map_or(local, |parent| transforms[parent] * local));
        }
        transforms
    }

    /// Everything that the nodes show, as one mesh in the scene's frame.
    pub fn merged(&self, name: impl Into<String>) -> Mesh {
        let mut merged = Mesh::named(name);
        for (mesh, transform) in self.shown() {
            for primitive in &mesh.primitives {
                merged.add(&primitive.material, &primitive.geometry.transformed(transform));
            }
        }
        merged
    }

    pub fn bounds(&self) -> Bounds {
        bounds_of(self.shown().flat_map(|(mesh, frame)| mesh.points().map(move |point| frame.transform_point3(point))))
    }

    fn shown(&self) -> impl Iterator<Item = (&Mesh, Affine3A)> {
        let placed = self.nodes.iter().zip(self.world_transforms());
        placed.filter_map(|(node, transform)| Some((&self.meshes[node.mesh?], transform)))
    }
}
