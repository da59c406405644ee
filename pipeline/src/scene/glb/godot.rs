//! What Godot's importer makes of a file: the meaning that it gives to node names, and `OMI_physics_body` and
//! `OMI_physics_shape`, from which it makes bodies and collision shapes.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use gltf_json::mesh::Semantic;
use gltf_json::{Index, Node};
use paddock_formats::collision::{CollisionMesh, Shape};
use serde_json::{Value, json};

use super::{GlbBuilder, extras, placed_node, triangles};
use crate::scene::Scene;

const BODY: &str = "OMI_physics_body";
const SHAPE: &str = "OMI_physics_shape";

/// A name that ends in one of these, after `-` or `_`, imports as another type of node or not at all.
const SUFFIXES: [&str; 11] =
    ["noimp", "col", "convcol", "colonly", "convcolonly", "rigid", "navmesh", "occ", "occonly", "vehicle", "wheel"];

/// `name`, changed only where Godot would read it as an instruction: `steering_wheel` becomes `steeringWheel`.
pub fn godot_safe_name(name: &str) -> String {
    // `$` starts a suffix anywhere in a name, and Godot turns the others into `_` before it looks for one.
    let name = name.replace(['$', '.', ':', '@', '/', '"', '%'], "_");
    let stem = name.trim_end_matches(|last: char| last.is_ascii_digit() || last <= ' ' || last == '_');
    let Some((head, word)) = stem.rsplit_once(['-', '_']) else { return name };
    if !SUFFIXES.iter().any(|suffix| word.eq_ignore_ascii_case(suffix)) {
        return name;
    }
    let (initial, rest) = name[head.len() + 1..].split_at(1);
    format!("{}{}{rest}", head.trim_end_matches(['-', '_']), initial.to_ascii_uppercase())
}

/// Adds the scene's collision as one body with a child node for each shape.
pub(super) fn add_body(glb: &mut GlbBuilder, scene: &Scene) {
    let collision = &scene.collision;
    let mut colliders = Vec::new();
    for mesh in &collision.meshes {
        // One shape for each surface, since a shape is all that a ray reports.
        for (surface, corners) in by_surface(mesh) {
            let shape = mesh_shape(glb, "trimesh", &mesh.positions, corners);
            colliders.push((shape, Vec3::ZERO, Quat::IDENTITY, surface));
        }
    }
    for solid in &collision.solids {
        let (shape, centre, rotation) = solid_shape(glb, &solid.shape);
        colliders.push((shape, centre, rotation, solid.surface));
    }
    if colliders.is_empty() {
        return;
    }
    let body = push_body(glb, scene.mass);
    let mut shapes = Vec::with_capacity(colliders.len());
    for (index, (shape, centre, rotation, surface)) in colliders.into_iter().enumerate() {
        shapes.push(shape);
        let mut node = placed_node(&format!("shape_{index}"), centre, rotation, Vec3::ONE);
        node.extensions
            .get_or_insert_default()
            .others
            .insert(BODY.to_owned(), json!({ "collider": { "shape": index } }));
        node.extras = extras(&json!({ "surface": collision.surfaces[usize::from(surface)] }));
        glb.push_node(node, Some(body));
    }
    glb.root.extensions.get_or_insert_default().others.insert(SHAPE.to_owned(), json!({ "shapes": shapes }));
    glb.use_extension(BODY);
    glb.use_extension(SHAPE);
}

fn push_body(glb: &mut GlbBuilder, mass: Option<f32>) -> Index<Node> {
    let mut body = placed_node("body", Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
    let motion = mass.map_or(json!({ "type": "static" }), |mass| json!({ "type": "dynamic", "mass": mass }));
    body.extensions.get_or_insert_default().others.insert(BODY.to_owned(), json!({ "motion": motion }));
    // What is drawn must move with the body, so it hangs under it.
    body.children = glb.root.scenes.first_mut().map(|scene| std::mem::take(&mut scene.nodes));
    glb.push_node(body, None)
}

fn by_surface(mesh: &CollisionMesh) -> BTreeMap<u16, Vec<u32>> {
    let mut groups: BTreeMap<u16, Vec<u32>> = BTreeMap::new();
    for (corners, &surface) in mesh.triangles.iter().zip(&mesh.surfaces) {
        groups.entry(surface).or_default().extend(corners);
    }
    groups
}

/// The shape's JSON, and where its node goes. Capsules and cylinders stand along their node's Y.
fn solid_shape(glb: &mut GlbBuilder, shape: &Shape) -> (Value, Vec3, Quat) {
    let upright = |kind: &str, from: Vec3, to: Vec3, radius: f32, height: f32| {
        let shape = json!({ "type": kind, kind: { "radius": radius, "height": height } });
        (shape, from.midpoint(to), Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)))
    };
    match *shape {
        Shape::Box { centre, size, rotation } => (json!({ "type": "box", "box": { "size": size } }), centre, rotation),
        Shape::Sphere { centre, radius } => {
            (json!({ "type": "sphere", "sphere": { "radius": radius } }), centre, Quat::IDENTITY)
        }
        // Godot's height is from tip to tip.
        Shape::Capsule { from, to, radius } => upright("capsule", from, to, radius, from.distance(to) + 2.0 * radius),
        Shape::Cylinder { from, to, radius } => upright("cylinder", from, to, radius, from.distance(to)),
        Shape::Hull { ref points } => {
            // The importer wraps a hull round the mesh's vertices, so any triangles that use them all will do.
            let fan = (2..points.len() as u32).flat_map(|corner| [0, corner - 1, corner]).collect();
            (mesh_shape(glb, "convex", points, fan), Vec3::ZERO, Quat::IDENTITY)
        }
    }
}

fn mesh_shape(glb: &mut GlbBuilder, kind: &str, positions: &[Vec3], mut indices: Vec<u32>) -> Value {
    let used = meshopt::optimize_vertex_fetch(&mut indices, positions);
    let primitive = triangles(vec![(Semantic::Positions, glb.positions(&used))], glb.indices(&indices));
    json!({ "type": kind, kind: { "mesh": glb.push_mesh("collision", vec![primitive]) } })
}
