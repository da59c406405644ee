//! The GLB, in the hierarchy that the game looks for.
//!
//! Each part goes where the XML says that it is, so an imported mod's own paths find their nodes too. The file keeps
//! glTF's axes, which Unity's importers turn into their own.

use glam::Affine3A;
use indexmap::IndexMap;
use paddock_pipeline::scene::{Mesh, Profile, Scene, SceneNode};

use super::machine::{Machine, paths};
use super::meshes::{Meshes, area};
use super::physics::Physics;
use crate::game::axes::mirrored;
use crate::game::properties::Properties;

/// Of a path in a mod. One with more is no path of a real prefab.
const MOST_STEPS: usize = 32;

struct Hierarchy {
    scene: Scene,
    /// In the vehicle's frame, for each node.
    frames: Vec<Affine3A>,
    /// The nodes under `GameObject`, by path.
    paths: IndexMap<String, usize>,
}

impl Hierarchy {
    fn add(&mut self, name: &str, parent: Option<usize>, frame: Affine3A) -> usize {
        let local = parent.map_or(frame, |parent| self.frames[parent].inverse() * frame);
        let (_, rotation, translation) = local.to_scale_rotation_translation();
        self.frames.push(frame);
        self.scene.add_node(SceneNode { parent, translation, rotation, ..SceneNode::named(name) })
    }

    /// The node at `path`, which is made at `frame` if it is new. New ones above it are where their parents are.
    fn place(&mut self, path: &str, frame: Option<Affine3A>) -> usize {
        if let Some(node) = self.paths.get(path) {
            return *node;
        }
        let (above, name) = path.rsplit_once('/').unwrap_or(("", path));
        let parent = self.place(above, None);
        let node = self.add(name, Some(parent), frame.unwrap_or(self.frames[parent]));
        self.paths.insert(path.to_owned(), node);
        node
    }

    /// `mesh` is in the vehicle's frame.
    fn show(&mut self, node: usize, mut mesh: Mesh) {
        let is_taken = self.scene.nodes[node].mesh.is_some();
        let node = if is_taken { self.add(&mesh.name, Some(node), self.frames[node]) } else { node };
        for primitive in &mut mesh.primitives {
            primitive.geometry = primitive.geometry.transformed(self.frames[node].inverse());
        }
        self.scene.nodes[node].mesh = Some(self.scene.add_mesh(mesh));
    }
}

/// A node that the XML names.
struct Placed {
    path: String,
    frame: Affine3A,
    /// The group that it shows, with those inside it.
    group: Option<String>,
}

pub(super) fn glb(
    stem: &str,
    machine: &Machine,
    physics: &Physics,
    xml: &Properties,
    built: &Scene,
) -> Result<Vec<u8>, String> {
    let mut meshes = Meshes::of(built);
    let mut placed = placed_nodes(machine, xml);
    let mut shown = regrouped(&meshes, machine, &placed);
    let mut body = shown.shift_remove(&None).unwrap_or_default();
    let paint = paint(machine, &meshes, &body).ok_or("it has no body that could take paint")?;
    meshes.bake_colour(&paint).map_err(|cause| format!("the texture of `{paint}` cannot be read: {cause}"))?;
    body.primitives.sort_by_key(|primitive| primitive.material != paint);

    let scene = Scene { materials: meshes.materials, ..Scene::default() };
    let mut tree = Hierarchy { scene, frames: Vec::new(), paths: IndexMap::new() };
    let root = tree.add(stem, None, Affine3A::IDENTITY);
    let rigid_body = tree.add("Physics", Some(root), Affine3A::IDENTITY);
    for (index, wheel) in physics.wheels.iter().enumerate() {
        tree.add(&paths::wheel(index), Some(rigid_body), Affine3A::from_translation(mirrored(wheel.position)));
    }
    for (index, each) in physics.boxes.iter().enumerate() {
        tree.add(&format!("B{index}"), Some(rigid_body), Affine3A::from_translation(mirrored(each.centre)));
    }
    let model = tree.add("GameObject", Some(root), Affine3A::IDENTITY);
    tree.paths.insert(String::new(), model);

    // The game paints the first material of the first mesh under this node.
    tree.place(paths::PAINT, None);
    let painted = path(xml, "chassis", "paint").unwrap_or_else(|| paths::PAINT.to_owned());
    let node = tree.place(&format!("{painted}/Body"), None);
    tree.show(node, Mesh { name: "Body".to_owned(), ..body });
    // A node must have its place before one inside it is made.
    placed.sort_by_key(|each| each.path.matches('/').count());
    for Placed { path, frame, group } in placed {
        let node = tree.place(&path, Some(frame));
        if let Some(mesh) = group.is_some().then(|| shown.shift_remove(&group)).flatten() {
            tree.show(node, mesh);
        }
    }
    Ok(tree.scene.to_glb(Profile::Default))
}

fn path(xml: &Properties, part: &str, name: &str) -> Option<String> {
    let steps: Vec<&str> = xml.peek(part, name)?.split('/').filter(|step| !step.is_empty()).collect();
    (1..=MOST_STEPS).contains(&steps.len()).then(|| steps.join("/"))
}

fn placed_nodes(machine: &Machine, xml: &Properties) -> Vec<Placed> {
    let mut all = Vec::new();
    let mut add = |path: Option<String>, frame, group: Option<&String>| {
        all.extend(path.map(|path| Placed { path, frame, group: group.cloned() }));
    };
    for (index, fitted) in machine.wheels.iter().enumerate() {
        let (part, frame) = (format!("wheel{index}"), Affine3A::from_translation(fitted.wheel.hub));
        let tyre = path(xml, &part, "tireTransform").unwrap_or_else(|| paths::wheel(index));
        add(Some(tyre), frame, Some(&fitted.wheel.group));
        add(path(xml, &part, "steerTransform"), frame, None);
    }
    let steering = machine.steering();
    add(path(xml, "handlebars", "transform"), steering.frame, steering.group);
    let crank = machine.crank();
    add(path(xml, "pedals", "transform"), crank.frame, crank.group);
    for (side, name) in ["PedalL", "PedalR"].into_iter().enumerate() {
        let rest = machine.pedals().map_or(crank.frame, |feet| machine.socket(&feet[side]));
        let own = path(xml, "pedals", "transform").map(|crank| format!("{crank}/{name}"));
        add(own, Affine3A::from_translation(rest.translation.into()), None);
    }
    for (index, motor) in machine.motion.flight.motors.values().enumerate() {
        let (spinner, _) = machine.spinner(motor);
        let own = path(xml, &format!("motor{index}"), "transform");
        // The game spins it about an axis of its parent's.
        let mount = own.as_ref().filter(|own| **own == paths::motor(index)).and_then(|own| own.rsplit_once('/'));
        add(mount.map(|(mount, _)| mount.to_owned()), spinner.frame, None);
        add(own, spinner.frame, spinner.group);
    }
    add(path(xml, "headlight", "transform"), machine.headlight(), None);
    // What is at a node that others hang from would take the whole model with it as it turned.
    let painted = path(xml, "chassis", "paint").unwrap_or_default();
    all.retain(|each| each.path != paths::PAINT && !format!("{painted}/").starts_with(&format!("{}/", each.path)));
    all
}

/// Each group's triangles, given to the nearest group above it that has a node, or else to the body.
fn regrouped(meshes: &Meshes, machine: &Machine, placed: &[Placed]) -> IndexMap<Option<String>, Mesh> {
    let groups = &machine.vehicle.model.groups;
    let mut shown: IndexMap<Option<String>, Mesh> = IndexMap::new();
    for (group, mesh) in &meshes.by_group {
        let mut chain = std::iter::successors(group.as_ref(), |name| groups.get(*name)?.parent.as_ref());
        let owner = chain.find(|name| placed.iter().any(|each| each.group.as_ref() == Some(name)));
        let joined = shown.entry(owner.cloned()).or_insert_with(|| Mesh::named(owner.cloned().unwrap_or_default()));
        mesh.primitives.iter().for_each(|primitive| joined.add(&primitive.material, &primitive.geometry));
    }
    shown
}

/// The first of the vehicle's `paint` that is on its body, or else the opaque material that covers most of that.
fn paint(machine: &Machine, meshes: &Meshes, body: &Mesh) -> Option<String> {
    let is_worn = |name: &&String| body.primitives.iter().any(|primitive| primitive.material == **name);
    let opaque = body.primitives.iter().filter(|primitive| !meshes.materials[&primitive.material].is_glass());
    let widest = || opaque.max_by(|a, b| area(&a.geometry).total_cmp(&area(&b.geometry))).map(|most| &most.material);
    machine.vehicle.upkeep.paint.iter().find(is_worn).or_else(widest).cloned()
}
