//! Geometry on its way to a GLB.

mod assemble;
mod batch;
mod geometry;
mod glb;
mod simplify;

use std::sync::Arc;

use glam::{Quat, Vec3};
use indexmap::IndexMap;
use paddock_formats::collision::Collision;
use paddock_formats::level::Sun;
use paddock_formats::model::Light;

pub use geometry::Geometry;
pub(crate) use glb::shape_hash;
pub use glb::{Profile, godot_safe_name, repainted};

#[derive(Clone, Debug, Default)]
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
}

/// What the whole scene is to a physics engine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

#[derive(Clone, Debug)]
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
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
}

#[derive(Clone, Debug, Default, PartialEq)]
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

/// glTF's metallic-roughness material. Colours are linear.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    pub colour: Vec3,
    /// Under 1, the material is blended.
    pub opacity: f32,
    pub roughness: f32,
    pub metallic: f32,
    /// May exceed 1.
    pub emissive: Vec3,
    /// Multiplies the colour.
    pub texture: Option<Texture>,
    pub double_sided: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// A PNG or JPEG file.
    pub image: Arc<[u8]>,
    /// The side of one repeat in metres, or `None` for a decal, whose UVs run from 0 to 1.
    pub tile: Option<f32>,
    /// The writer multiplies the material's colour by this, to give back the light that a grain takes.
    pub gain: f32,
    /// Whether the image has see-through texels, which cut holes in an opaque material.
    pub cutout: bool,
}

impl Material {
    /// What multiplies the texture: the colour, with the texture's gain.
    pub fn base_colour(&self) -> Vec3 {
        // A factor may not pass 1, and clipping one channel would change the hue.
        let gain = self.texture.as_ref().map_or(1.0, |texture| texture.gain).min(self.colour.max_element().recip());
        (self.colour * gain).clamp(Vec3::ZERO, Vec3::ONE)
    }
}

impl Default for Material {
    /// Matte white.
    fn default() -> Self {
        Self {
            colour: Vec3::ONE,
            opacity: 1.0,
            roughness: 0.8,
            metallic: 0.0,
            emissive: Vec3::ZERO,
            texture: None,
            double_sided: false,
        }
    }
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
        }
    }
}
