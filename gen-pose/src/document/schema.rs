//! Typed views of the parts of glTF that Paddock reads.
//!
//! The `gltf` crate's own types refuse a whole file for what does not matter here, such as an animation pointer,
//! and its readers panic on a wrong component type.

use std::collections::BTreeMap;

use glam::{Mat4, Quat, Vec3};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Document;
use crate::fault::Fault;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    pub(crate) name: Option<String>,
    pub(crate) children: Vec<usize>,
    pub(crate) mesh: Option<usize>,
    pub(crate) skin: Option<usize>,
    pub(crate) matrix: Option<Mat4>,
    translation: Vec3,
    rotation: Quat,
    scale: Option<Vec3>,
}

impl Node {
    /// Scale, rotation and translation.
    pub(crate) fn parts(&self) -> (Vec3, Quat, Vec3) {
        let rotation = Quat::from_vec4(glam::Vec4::from(self.rotation).normalize_or(glam::Vec4::W));
        let own = (self.scale.unwrap_or(Vec3::ONE), rotation, self.translation);
        self.matrix.filter(|matrix| matrix.determinant() != 0.0).map_or(own, |m| m.to_scale_rotation_translation())
    }

    pub(crate) fn local(&self) -> Mat4 {
        let (scale, rotation, translation) = self.parts();
        self.matrix.unwrap_or(Mat4::from_scale_rotation_translation(scale, rotation, translation))
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Skin {
    pub(crate) joints: Vec<usize>,
    pub(crate) inverse_bind_matrices: Option<usize>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Mesh {
    pub(crate) primitives: Vec<Primitive>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Primitive {
    pub(crate) attributes: BTreeMap<String, usize>,
    pub(crate) indices: Option<usize>,
    pub(crate) material: Option<usize>,
    pub(crate) mode: Option<u32>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    pub(super) buffer: usize,
    #[serde(default)]
    pub(super) byte_offset: usize,
    pub(super) byte_length: usize,
    pub(super) byte_stride: Option<usize>,
}

impl Document {
    /// One entry of a top-level array.
    pub(crate) fn get<T: DeserializeOwned>(&self, key: &str, index: usize) -> Result<T, Fault> {
        let value =
            self.list(key).get(index).ok_or_else(|| Fault::damaged(format!("{key}[{index}] does not exist")))?;
        T::deserialize(value).map_err(|error| Fault::damaged(format!("{key}[{index}]: {error}")))
    }

    pub(crate) fn all<T: DeserializeOwned>(&self, key: &str) -> Result<Vec<T>, Fault> {
        (0..self.list(key).len()).map(|index| self.get(key, index)).collect()
    }
}
