//! A level's thousands of meshes as few draw calls: `MultiMesh`es for what is repeated, and batches for the rest.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{ArrayMesh, Material, MultiMesh, MultiMeshInstance3D};
use godot::prelude::*;

use super::mesh::{Mesh, add_shadow};
use super::model::transform_of;
use crate::convert::instance_rows;
use crate::tree;

/// The side of a batch or a `MultiMesh`, in metres. Godot leaves out, and chooses the detail of, each as a whole.
const CELL: f32 = 384.0;
/// A mesh with this many copies is instanced.
const FEWEST_INSTANCES: usize = 8;

fn gather<'a>(nodes: impl Iterator<Item = gltf::Node<'a>>, above: Affine3A, copies: &mut [Vec<Affine3A>]) {
    for node in nodes {
        let transform = above * transform_of(&node);
        node.mesh().into_iter().for_each(|mesh| copies[mesh.index()].push(transform));
        gather(node.children(), transform, copies);
    }
}

pub(super) fn add<'a>(
    root: &Gd<Node>,
    nodes: impl Iterator<Item = gltf::Node<'a>>,
    meshes: &[Mesh],
    materials: &[Gd<Material>],
) {
    let mut copies = vec![Vec::new(); meshes.len()];
    gather(nodes, Affine3A::IDENTITY, &mut copies);
    let (scenery, mut batches) = (tree::add::<Node3D>(root, "Scenery").upcast(), BTreeMap::<_, Mesh>::new());
    for (mesh, copies) in meshes.iter().zip(copies) {
        let (centre, mut cells) = (mesh.centre(), BTreeMap::<_, Vec<_>>::new());
        for transform in &copies {
            let cell = (transform.transform_point3(centre) / CELL).round().as_ivec3();
            cells.entry(format!("{}_{}", cell.x, cell.z)).or_default().push(*transform);
        }
        if copies.len() < FEWEST_INSTANCES {
            for (cell, transforms) in cells {
                let batch = batches.entry(cell).or_default();
                transforms.into_iter().for_each(|transform| batch.append(mesh, transform));
            }
            continue;
        }
        let (shown, caster) = (mesh.to_godot(materials), mesh.shadow_caster(materials));
        for (cell, transforms) in cells {
            let mut node = tree::add::<MultiMeshInstance3D>(&scenery, &format!("{}_{cell}", mesh.name));
            node.set_multimesh(&instances(&shown, &transforms));
            if let Some(caster) = &caster {
                add_shadow::<MultiMeshInstance3D>(node.upcast()).set_multimesh(&instances(caster, &transforms));
            }
        }
    }
    for (cell, batch) in batches {
        batch.add_instance(&scenery, &format!("batch_{cell}"), materials);
    }
}

fn instances(mesh: &Gd<ArrayMesh>, transforms: &[Affine3A]) -> Gd<MultiMesh> {
    let mut all = MultiMesh::new_gd();
    all.set_transform_format(TransformFormat::TRANSFORM_3D);
    all.set_mesh(mesh);
    all.set_instance_count(transforms.len() as i32);
    // As a buffer, which is all that a headless Godot keeps.
    all.set_buffer(&transforms.iter().flat_map(|it| instance_rows(it.to_cols_array_2d().map(Vec3::from))).collect());
    all
}
