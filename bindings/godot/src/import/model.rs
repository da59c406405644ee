//! A vehicle's or a prop's nodes, as the GLB has them.

use glam::{Affine3A, Mat4};
use godot::classes::{GeometryInstance3D, Json, Marker3D, Material};
use godot::prelude::*;

use super::mesh::Mesh;
use super::{FAR, FAR_FROM};
use crate::convert::Convert;
use crate::tree;

fn transform_of(node: &gltf::Node) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()))
}

/// Visits the index of each mesh that is shown, with where it is.
pub(super) fn walk(nodes: &[gltf::Node], above: Affine3A, visit: &mut impl FnMut(usize, Affine3A)) {
    for node in nodes {
        let transform = above * transform_of(node);
        node.mesh().into_iter().for_each(|mesh| visit(mesh.index(), transform));
        walk(&node.children().collect::<Vec<_>>(), transform, visit);
    }
}

/// A vehicle also gets one mesh of all its parts at rest, which takes their place from afar. It stays unused until a
/// `PaddockVehicle3D` gives it a range, since only that knows when a part has moved far enough to be missed.
pub(super) fn add(root: &Gd<Node>, top: &[gltf::Node], meshes: &[Mesh], materials: &[Gd<Material>], is_vehicle: bool) {
    let parts: Vec<_> = top.iter().map(|node| add_node(root, node, meshes, materials)).collect();
    if is_vehicle {
        let mut whole = Mesh::default();
        walk(top, Affine3A::IDENTITY, &mut |mesh, transform| whole.append(&meshes[mesh], transform));
        whole.drop_specks(materials);
        let far = whole.add_instance(root, FAR, materials).upcast();
        tree::descendants::<GeometryInstance3D>(&far)
            .iter_mut()
            .for_each(|it| it.set_visibility_range_begin(FAR_FROM[0]));
        parts.into_iter().for_each(|mut part| part.set_visibility_parent(&format!("../{FAR}")));
    }
}

fn add_node(parent: &Gd<Node>, node: &gltf::Node, meshes: &[Mesh], materials: &[Gd<Material>]) -> Gd<Node3D> {
    let name = node.name().unwrap_or("node");
    let mut made = match node.mesh() {
        Some(mesh) => meshes[mesh.index()].add_instance(parent, name, materials),
        None if node.children().len() == 0 => tree::add::<Marker3D>(parent, name).upcast(),
        None => tree::add::<Node3D>(parent, name),
    };
    made.set_transform(transform_of(node).convert());
    node.extras().iter().for_each(|extras| made.set_meta("extras", &Json::parse_string(extras.get())));
    node.children().for_each(|child| _ = add_node(&made.clone().upcast(), &child, meshes, materials));
    made
}
