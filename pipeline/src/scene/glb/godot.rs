//! What Godot's importer makes of a file: the meaning that it gives to node names, `KHR_lights_punctual`, and
//! `OMI_physics_body` and `OMI_physics_shape`, from which it makes bodies and collision shapes.

use glam::{Quat, Vec3};
use gltf_json::mesh::Semantic;
use gltf_json::{Index, Node};
use paddock_formats::collision::Shape;
use serde_json::{Value, json};

use super::{GlbBuilder, extras, placed_node, plain, triangles};
use crate::scene::{Body, Scene};

const BODY: &str = "OMI_physics_body";
const SHAPE: &str = "OMI_physics_shape";
const LIGHTS: &str = "KHR_lights_punctual";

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

pub(super) fn write(glb: &mut GlbBuilder, scene: &Scene) {
    if scene.body == Body::Scenery {
        plain::write(glb, &scene.with_fixed_detail().batched());
    } else {
        plain::write(glb, scene);
    }
    add_lights(glb, scene);
    add_body(glb, scene);
}

/// Godot takes an intensity as the light's energy, which is Paddock's scale too, and not as glTF's lux or candela.
fn add_lights(glb: &mut GlbBuilder, scene: &Scene) {
    let light = |kind: &str, colour: Vec3, intensity: f32| {
        // A colour may not pass 1.
        let peak = colour.max_element().max(1.0);
        json!({ "type": kind, "color": colour / peak, "intensity": intensity * peak })
    };
    // A light shines along its -Z.
    let sun = scene.sun.iter().map(|sun| {
        let node = placed_node("sun", Vec3::ZERO, Quat::from_rotation_arc(Vec3::Z, sun.direction), Vec3::ONE);
        (node, light("directional", sun.colour, sun.intensity))
    });
    let lamps = scene.lights.iter().enumerate().filter(|(_, lamp)| lamp.range > 0.0).map(|(index, lamp)| {
        let mut written = light("point", lamp.colour, lamp.intensity);
        written["range"] = lamp.range.into();
        (placed_node(&format!("lamp_{index}"), lamp.position, Quat::IDENTITY, Vec3::ONE), written)
    });
    let mut lights = Vec::new();
    for (mut node, light) in sun.chain(lamps) {
        node.extensions.get_or_insert_default().others.insert(LIGHTS.to_owned(), json!({ "light": lights.len() }));
        glb.push_node(node, None);
        lights.push(light);
    }
    if !lights.is_empty() {
        glb.root.extensions.get_or_insert_default().others.insert(LIGHTS.to_owned(), json!({ "lights": lights }));
        glb.use_extension(LIGHTS);
    }
}

/// Adds the scene's collision as one body with a child node for each shape.
fn add_body(glb: &mut GlbBuilder, scene: &Scene) {
    let (collision, mut colliders) = (&scene.collision, Vec::new());
    // One mesh, since Jolt rounds each mesh's vertices to a grid of its own, and rays pass between two.
    let mesh = collision.merged_mesh();
    if !mesh.triangles.is_empty() {
        let shape = mesh_shape(glb, "trimesh", &mesh.positions, mesh.triangles.concat());
        colliders.push((shape, (Vec3::ZERO, Quat::IDENTITY), json!({ "surfaces": collision.surface_runs(&mesh) })));
    }
    for solid in &collision.solids {
        let surface = json!({ "surface": collision.surfaces[usize::from(solid.surface)] });
        colliders.push((solid_shape(glb, &solid.shape), solid.shape.frame(), surface));
    }
    if colliders.is_empty() {
        return;
    }
    let body = push_body(glb, scene.body);
    let mut shapes = Vec::with_capacity(colliders.len());
    for (index, (shape, (centre, rotation), surfaces)) in colliders.into_iter().enumerate() {
        shapes.push(shape);
        let mut node = placed_node(&format!("shape_{index}"), centre, rotation, Vec3::ONE);
        node.extensions
            .get_or_insert_default()
            .others
            .insert(BODY.to_owned(), json!({ "collider": { "shape": index } }));
        node.extras = extras(&surfaces);
        glb.push_node(node, Some(body));
    }
    glb.root.extensions.get_or_insert_default().others.insert(SHAPE.to_owned(), json!({ "shapes": shapes }));
    glb.use_extension(BODY);
    glb.use_extension(SHAPE);
}

fn push_body(glb: &mut GlbBuilder, body: Body) -> Index<Node> {
    // Godot numbers the second node of a name, and a group may be called `body`.
    let is_free = |name: &String| glb.root.nodes.iter().all(|node| node.name.as_ref() != Some(name));
    let name = (0..).map(|count| "physics_".repeat(count) + "body").find(is_free).unwrap_or_default();
    let mut node = placed_node(&name, Vec3::ZERO, Quat::IDENTITY, Vec3::ONE);
    let motion = match body {
        Body::Fixed | Body::Scenery => json!({ "type": "static" }),
        Body::Kinematic => json!({ "type": "kinematic" }),
        Body::Dynamic { mass, centre_of_mass, inertia } => {
            json!({ "type": "dynamic", "mass": mass, "centerOfMass": centre_of_mass, "inertiaDiagonal": inertia })
        }
    };
    node.extensions.get_or_insert_default().others.insert(BODY.to_owned(), json!({ "motion": motion }));
    // What is drawn must move with the body, so it hangs under it.
    node.children = glb.root.scenes.first_mut().map(|scene| std::mem::take(&mut scene.nodes));
    glb.push_node(node, None)
}

fn solid_shape(glb: &mut GlbBuilder, shape: &Shape) -> Value {
    let upright =
        |kind: &str, radius: f32, height: f32| json!({ "type": kind, kind: { "radius": radius, "height": height } });
    match *shape {
        Shape::Box { size, .. } => json!({ "type": "box", "box": { "size": size } }),
        Shape::Sphere { radius, .. } => json!({ "type": "sphere", "sphere": { "radius": radius } }),
        // Godot's height is from tip to tip.
        Shape::Capsule { from, to, radius } => upright("capsule", radius, from.distance(to) + 2.0 * radius),
        Shape::Cylinder { from, to, radius } => upright("cylinder", radius, from.distance(to)),
        Shape::Hull { ref points } => {
            // The importer wraps a hull round the mesh's vertices, so any triangles that use them all will do.
            let fan = (2..points.len() as u32).flat_map(|corner| [0, corner - 1, corner]).collect();
            mesh_shape(glb, "convex", points, fan)
        }
    }
}

fn mesh_shape(glb: &mut GlbBuilder, kind: &str, positions: &[Vec3], mut indices: Vec<u32>) -> Value {
    let used = meshopt::optimize_vertex_fetch(&mut indices, positions);
    let primitive = triangles(vec![(Semantic::Positions, glb.positions(&used))], glb.indices(&indices));
    json!({ "type": kind, kind: { "mesh": glb.push_mesh("collision", vec![primitive]) } })
}
