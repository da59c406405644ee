//! Writes a [`Scene`] as a GLB.

mod builder;
mod crowding;
mod godot;
mod lod;
mod material;
mod optimise;
mod plain;
#[cfg(test)]
mod tests;
mod web;

use glam::{Quat, Vec3};
use gltf_json::extras::RawValue;
use gltf_json::mesh::{Mode, Semantic};
use gltf_json::scene::UnitQuaternion;
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Index, Node};
use serde::{Deserialize, Serialize};
use serde_json::{Map, json};

use super::{Scene, SceneNode};

use builder::GlbBuilder;
pub use godot::godot_safe_name;

/// Which engine a GLB is written for.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Profile {
    /// Float geometry that requires no extension
    #[default]
    Default,
    /// Small files for three.js: instancing, quantisation and meshopt compression. `paddock play` cannot read them
    Web,
    /// For Godot with no add-on: bodies, collision shapes, lights, and scenery in batches
    Godot,
}

impl Scene {
    /// The scene as a binary glTF file, welded and ordered for the GPU.
    pub fn to_glb(&self, profile: Profile) -> Vec<u8> {
        let mut glb = GlbBuilder::new(profile);
        glb.root.asset.copyright.clone_from(&self.copyright);
        match profile {
            Profile::Web => web::write(&mut glb, &self.with_fixed_detail()),
            Profile::Default => plain::write(&mut glb, self),
            Profile::Godot => godot::write(&mut glb, self),
        }
        // These are never quantised, so a vehicle drives the same on any profile.
        let arrays = self.collision.to_arrays();
        let own = self.bulk.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
        let arrays = own.chain(arrays.iter().map(|(name, bytes)| (name.as_str(), bytes.as_ref())));
        // A buffer view may not be empty, so an empty array has none.
        let mut store = |bytes: &[u8]| json!((!bytes.is_empty()).then(|| glb.view(bytes, None, None)));
        let views: Map<_, _> = arrays.map(|(name, bytes)| (name.to_owned(), store(bytes))).collect();
        if !views.is_empty() {
            glb.root.extras = extras(&json!({ "paddock": { "arrays": views } }));
        }
        glb.finish()
    }
}

fn extras(value: &impl Serialize) -> Option<Box<RawValue>> {
    serde_json::value::to_raw_value(value).ok()
}

/// A node with no mesh or children. Parts of the transform that do nothing are left out.
fn placed_node(name: &str, translation: Vec3, rotation: Quat, scale: Vec3) -> Node {
    Node {
        name: Some(godot_safe_name(name)),
        translation: (translation != Vec3::ZERO).then(|| translation.to_array()),
        rotation: (rotation != Quat::IDENTITY).then(|| UnitQuaternion(rotation.normalize().to_array())),
        scale: (scale != Vec3::ONE).then(|| scale.to_array()),
        ..Node::default()
    }
}

fn empty_node(node: &SceneNode) -> Node {
    let extras = if node.extras.is_empty() { None } else { extras(&node.extras) };
    Node { extras, ..placed_node(&node.name, node.translation, node.rotation, node.scale) }
}

fn triangles(attributes: Vec<(Semantic, Index<Accessor>)>, indices: Index<Accessor>) -> gltf_json::mesh::Primitive {
    gltf_json::mesh::Primitive {
        attributes: attributes.into_iter().map(|(semantic, accessor)| (Valid(semantic), accessor)).collect(),
        indices: Some(indices),
        material: None,
        mode: Valid(Mode::Triangles),
        targets: None,
        extensions: None,
        extras: None,
    }
}

impl GlbBuilder {
    fn push_mesh(&mut self, name: &str, primitives: Vec<gltf_json::mesh::Primitive>) -> Index<gltf_json::Mesh> {
        let name = Some(name.to_owned());
        self.root.push(gltf_json::Mesh { name, primitives, weights: None, extensions: None, extras: None })
    }

    /// Adds a node under `parent`, or at the top of the file's one scene.
    fn push_node(&mut self, node: Node, parent: Option<Index<Node>>) -> Index<Node> {
        let index = self.root.push(node);
        if let Some(parent) = parent {
            self.root.nodes[parent.value()].children.get_or_insert_default().push(index);
        } else if let Some(scene) = self.root.scenes.first_mut() {
            scene.nodes.push(index);
        } else {
            let scene = gltf_json::Scene { name: None, nodes: vec![index], extensions: None, extras: None };
            self.root.scene = Some(self.root.push(scene));
        }
        index
    }
}
