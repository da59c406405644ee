//! A vehicle's or a prop's nodes, as the GLB has them.

use glam::Affine3A;
use godot::classes::{GeometryInstance3D, Json, Marker3D, Material};
use godot::prelude::*;
use paddock_gltf::Tree;

use super::mesh::Mesh;
use super::{FAR, FAR_FROM};
use crate::convert::Convert;
use crate::tree;

/// The index of each mesh that is shown, with where it is.
pub(super) fn shown(nodes: &Tree) -> impl Iterator<Item = (usize, Affine3A)> {
    nodes.nodes.iter().zip(&nodes.worlds).filter_map(|(node, world)| Some((node.mesh?, Affine3A::from_mat4(*world))))
}

/// A vehicle also gets one mesh of all its parts at rest, which takes their place from afar. It stays unused until a
/// `PaddockVehicle3D` gives it a range, since only that knows when a part has moved far enough to be missed.
pub(super) fn add(root: &Gd<Node>, nodes: &Tree, meshes: &[Mesh], materials: &[Gd<Material>], is_vehicle: bool) {
    let top = (0..nodes.nodes.len()).filter(|&node| nodes.parents[node].is_none());
    let parts: Vec<_> = top.map(|node| add_node(root, (nodes, node), meshes, materials)).collect();
    if is_vehicle {
        let mut whole = Mesh::default();
        shown(nodes).for_each(|(mesh, transform)| whole.append(&meshes[mesh], transform));
        whole.drop_specks(materials);
        let far = whole.add_instance(root, FAR, materials).upcast();
        tree::descendants::<GeometryInstance3D>(&far)
            .iter_mut()
            .for_each(|it| it.set_visibility_range_begin(FAR_FROM[0]));
        parts.into_iter().for_each(|mut part| part.set_visibility_parent(&format!("../{FAR}")));
    }
}

fn add_node(
    parent: &Gd<Node>,
    (nodes, index): (&Tree, usize),
    meshes: &[Mesh],
    materials: &[Gd<Material>],
) -> Gd<Node3D> {
    let node = &nodes.nodes[index];
    let name = node.name.as_deref().unwrap_or("node");
    let mut made = match node.mesh {
        Some(mesh) => meshes[mesh].add_instance(parent, name, materials),
        None if node.children.is_empty() => tree::add::<Marker3D>(parent, name).upcast(),
        None => tree::add::<Node3D>(parent, name),
    };
    made.set_transform(Affine3A::from_mat4(node.local()).convert());
    if !node.extras.is_null() {
        made.set_meta("extras", &Json::parse_string(&node.extras.to_string()));
    }
    node.children.iter().for_each(|&child| _ = add_node(&made.clone().upcast(), (nodes, child), meshes, materials));
    made
}
