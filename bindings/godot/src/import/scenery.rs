//! A level's thousands of meshes as few draw calls: `MultiMesh`es for what is repeated, and batches for the rest.

use glam::{Affine3A, Vec3};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, Material, MultiMesh, MultiMeshInstance3D};
use godot::prelude::*;
use paddock_gltf::Tree;

use super::mesh::{Mesh, add_shadow};
use super::model::shown;
use crate::convert::instance_rows;
use crate::tree;

/// Godot culls, and chooses the detail of, a batch or a `MultiMesh` as a whole. One that has more triangles is split.
const MOST_TRIANGLES: usize = 150_000;
/// A mesh with this many copies is instanced.
const FEWEST_INSTANCES: usize = 8;

#[derive(Clone, Copy)]
struct Placed<'a> {
    mesh: &'a Mesh,
    transform: Affine3A,
    centre: Vec3,
}

/// Halves them across their longer side, until each part is light enough.
fn clusters(mut all: Vec<Placed>) -> Vec<Vec<Placed>> {
    if all.len() < 2 || all.iter().map(|it| it.mesh.triangle_count()).sum::<usize>() <= MOST_TRIANGLES {
        return if all.is_empty() { Vec::new() } else { vec![all] };
    }
    let (min, max) = all.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it.centre), max.max(it.centre)));
    let axis = (max - min).max_position();
    all.sort_by(|a, b| a.centre[axis].total_cmp(&b.centre[axis]));
    let far = all.split_off(all.len() / 2);
    [all, far].into_iter().flat_map(clusters).collect()
}

pub(super) fn add(root: &Gd<Node>, nodes: &Tree, meshes: &[Mesh], materials: &[Gd<Material>]) {
    let mut copies = vec![Vec::new(); meshes.len()];
    shown(nodes).for_each(|(mesh, transform)| copies[mesh].push(transform));
    let (scenery, mut rare) = (tree::add::<Node3D>(root, "Scenery").upcast(), Vec::new());
    for (mesh, copies) in meshes.iter().zip(copies) {
        let centre = mesh.centre();
        let placed =
            copies.iter().map(|&transform| Placed { mesh, transform, centre: transform.transform_point3(centre) });
        if copies.len() < FEWEST_INSTANCES {
            rare.extend(placed);
            continue;
        }
        let (drawn, caster) = (mesh.to_godot(materials), mesh.shadow_caster(materials));
        for cluster in clusters(placed.collect()) {
            let mut node = tree::add::<MultiMeshInstance3D>(&scenery, &mesh.name);
            node.set_multimesh(&instances(&drawn, &cluster));
            if let Some(caster) = &caster {
                add_shadow::<MultiMeshInstance3D>(node.upcast()).set_multimesh(&instances(caster, &cluster));
            }
        }
    }
    for cluster in clusters(rare) {
        let mut batch = Mesh::default();
        cluster.iter().for_each(|it| batch.append(it.mesh, it.transform));
        batch.add_instance(&scenery, "batch", materials);
    }
}

fn instances(mesh: &Gd<ArrayMesh>, cluster: &[Placed]) -> Gd<MultiMesh> {
    let mut all = MultiMesh::new_gd();
    all.set_transform_format(TransformFormat::TRANSFORM_3D);
    all.set_mesh(mesh);
    all.set_instance_count(cluster.len() as i32);
    // As a buffer, which is all that a headless Godot keeps.
    all.set_buffer(
        &cluster.iter().flat_map(|it| instance_rows(it.transform.to_cols_array_2d().map(Vec3::from))).collect(),
    );
    all
}
