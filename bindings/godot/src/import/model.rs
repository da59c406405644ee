//! A vehicle's or a prop's nodes, as the GLB has them.

use glam::{Affine3A, Mat4};
use godot::classes::{Json, Marker3D, Material};
use godot::prelude::*;

use super::mesh::Mesh;
use crate::convert::Convert;
use crate::tree;

pub(super) fn transform_of(node: &gltf::Node) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_array_2d(&node.transform().matrix()))
}

pub(super) fn add(parent: &Gd<Node>, node: &gltf::Node, meshes: &[Mesh], materials: &[Gd<Material>]) {
    let name = node.name().unwrap_or("node");
    let mut made = match node.mesh() {
        Some(mesh) => meshes[mesh.index()].add_instance(parent, name, materials),
        None if node.children().len() == 0 => tree::add::<Marker3D>(parent, name).upcast(),
        None => tree::add::<Node3D>(parent, name),
    };
    made.set_transform(transform_of(node).convert());
    node.extras().iter().for_each(|extras| made.set_meta("extras", &Json::parse_string(extras.get())));
    node.children().for_each(|child| add(&made.clone().upcast(), &child, meshes, materials));
}
