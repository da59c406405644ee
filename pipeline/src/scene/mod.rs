//! Geometry on its way to a GLB.

mod assemble;
mod batch;
mod fixed_detail;
mod glb;
mod simplify;
mod tangents;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::collision::Collision;
use paddock_formats::level::Sun;
use paddock_formats::model::Light;
use serde::{Deserialize, Serialize};

pub use glb::{Profile, godot_safe_name};
pub use paddock_gltf::{Alpha, Geometry, Material, Slot, Texture, Wrap};
pub use simplify::simplify_together;
pub use tangents::Tangents;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scene {
    pub materials: IndexMap<String, Material>,
    pub meshes: Vec<Mesh>,
    /// A parent comes before its children.
    pub nodes: Vec<SceneNode>,
    pub collision: Collision,
    pub body: Body,
    /// These two are in the scene's frame. Only the `godot` profile writes them.
    pub sun: Option<Sun>,
    pub lights: Vec<Light>,
    /// Named arrays that are too long for the JSON, such as a track's centreline.
    pub bulk: IndexMap<String, Vec<u8>>,
    /// The credit that its sources ask for.
    pub copyright: Option<String>,
}

/// What the whole scene is to a physics engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Body {
    /// A prop, or a mount that stays where it is.
    #[default]
    Fixed,
    /// A track or a level, whose many small meshes an engine would rather have as a few.
    Scenery,
    /// It is moved by rules, and has no mass.
    Kinematic,
    /// The inertia is about the centre of mass.
    Dynamic { mass: f32, centre_of_mass: Vec3, inertia: Vec3 },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SceneNode {
    pub name: String,
    /// An index into [`Scene::nodes`].
    pub parent: Option<usize>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// An index into [`Scene::meshes`]. Nodes that share one are instances of it.
    pub mesh: Option<usize>,
    pub extras: serde_json::Map<String, serde_json::Value>,
    /// The least metres from which it is expected to be seen, such as a tree's distance from the road.
    pub nearest_view: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Primitive {
    /// A key of [`Scene::materials`].
    pub material: String,
    pub geometry: Geometry,
}

/// Where an instance stands: it is scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: 1.0 }
    }
}

impl SceneNode {
    /// An empty node at the origin.
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            parent: None,
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            mesh: None,
            extras: serde_json::Map::new(),
            nearest_view: 0.0,
        }
    }
}
