//! The default profile: float geometry and shared meshes, with no required extension.

use gltf_json::accessor::{ComponentType, Type};
use gltf_json::buffer::Target;
use gltf_json::mesh::Semantic;
use gltf_json::{Index, Node};
use paddock_formats::bulk::Lod;
use rayon::prelude::*;
use serde_json::json;

use super::lod::{self, Level};
use super::optimise::{Indexed, Vertex};
use super::{GlbBuilder, empty_node, extras, triangles};
use crate::scene::{Mesh, Scene};

pub(super) fn write(glb: &mut GlbBuilder, scene: &Scene) {
    let each = scene.meshes.par_iter().zip(lod::negligible(scene));
    let prepared: Vec<_> = each.map(|(mesh, is_negligible)| prepare(mesh, scene, is_negligible)).collect();
    let mut meshes = Vec::with_capacity(prepared.len());
    for (mesh, primitives) in scene.meshes.iter().zip(prepared) {
        let primitives: Vec<_> = primitives.iter().map(|(full, levels)| store(glb, scene, full, levels)).collect();
        meshes.push((!primitives.is_empty()).then(|| glb.push_mesh(&mesh.name, primitives)));
    }
    for node in &scene.nodes {
        let shown = Node { mesh: node.mesh.and_then(|mesh| meshes[mesh]), ..empty_node(node) };
        glb.push_node(shown, node.parent.map(|parent| Index::new(parent as u32)));
    }
}

fn prepare<'a>(mesh: &'a Mesh, scene: &Scene, is_negligible: bool) -> Vec<(Indexed<'a>, Vec<Level>)> {
    let bounds = mesh.bounds();
    let size = (bounds.max - bounds.min).max_element();
    let welded = mesh.primitives.par_iter().filter_map(|primitive| Indexed::welded(primitive, scene));
    let primitives: Vec<_> = welded.map(Indexed::ordered).collect();
    let levels = lod::levels(&primitives, (!is_negligible).then_some(size));
    primitives.into_iter().zip(levels).collect()
}

fn store(glb: &mut GlbBuilder, scene: &Scene, full: &Indexed, levels: &[Level]) -> gltf_json::mesh::Primitive {
    let target = Some(Target::ArrayBuffer);
    let positions = glb.positions(&full.attribute(|vertex| vertex.position));
    let normals = glb.accessor(&full.attribute(|vertex| vertex.normal), ComponentType::F32, Type::Vec3, target);
    let mut attributes = vec![(Semantic::Positions, positions), (Semantic::Normals, normals)];
    if full.has_uvs {
        let uvs = glb.accessor(&full.attribute(|vertex| vertex.uv), ComponentType::F32, Type::Vec2, target);
        attributes.push((Semantic::TexCoords(0), uvs));
    }
    if full.has_second_uvs {
        let uvs = glb.accessor(&full.attribute(|vertex| vertex.second_uv), ComponentType::F32, Type::Vec2, target);
        attributes.push((Semantic::TexCoords(1), uvs));
    }
    if full.has_tangents {
        let tangents = glb.accessor(&full.attribute(Vertex::tangent), ComponentType::F32, Type::Vec4, target);
        attributes.push((Semantic::Tangents, tangents));
    }
    if full.has_colours {
        let colours = glb.accessor(&full.attribute(|vertex| vertex.colour), ComponentType::U16, Type::Vec4, target);
        attributes.push((Semantic::Colors(0), glb.normalised(colours)));
    }
    let mut primitive = triangles(attributes, glb.indices(&full.indices));
    primitive.material = Some(glb.scene_material(scene, full.material));
    // Only `extras` refers to the levels, so an engine that knows nothing of them draws the full mesh alone.
    if !levels.is_empty() {
        let lod = |level: &Level| Lod { indices: glb.indices(&level.indices).value(), error: level.error };
        primitive.extras = extras(&json!({ "lods": levels.iter().map(lod).collect::<Vec<_>>() }));
    }
    primitive
}
