//! A skinned humanoid that stands on the origin and faces +Z, in metres: the mannequin, or a user's character.

mod glb;
mod measure;

use std::collections::BTreeMap;

use glam::{Mat4, Vec3, Vec4};
use paddock_formats::pose::Bone;

use crate::document::shells::Shell;

#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    /// Where each bone starts. It has every required bone.
    pub(crate) joints: BTreeMap<Bone, Vec3>,
    /// Their influences are indices of bones, and their materials index `finishes`.
    pub(crate) shells: Vec<Shell>,
    pub(crate) finishes: Vec<Finish>,
    /// PNG or JPEG files.
    pub(crate) images: Vec<Vec<u8>>,
}

/// As much of a glTF material as every engine draws. Colours are linear.
#[derive(Clone, Debug)]
pub(crate) struct Finish {
    pub(crate) name: String,
    pub(crate) colour: Vec4,
    pub(crate) image: Option<usize>,
    pub(crate) roughness: f32,
    pub(crate) metallic: f32,
    pub(crate) emissive: Vec3,
    pub(crate) alpha: Alpha,
    pub(crate) double_sided: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Alpha {
    Opaque,
    Mask(f32),
    Blend,
}

impl Finish {
    pub(crate) fn plain(name: &str, colour: Vec3, roughness: f32, metallic: f32) -> Self {
        let (name, colour) = (name.to_owned(), colour.extend(1.0));
        Self {
            name,
            colour,
            image: None,
            roughness,
            metallic,
            emissive: Vec3::ZERO,
            alpha: Alpha::Opaque,
            double_sided: false,
        }
    }
}

/// The bone, by index, that moves a vertex most.
pub(crate) fn heaviest(influences: &[(usize, f32); 4]) -> usize {
    influences.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(bone, _)| *bone)
}

impl Figure {
    /// `transform` may turn, shift and scale evenly.
    pub(crate) fn transform(&mut self, transform: Mat4) {
        let positions = self.shells.iter_mut().flat_map(|shell| &mut shell.positions);
        positions
            .chain(self.joints.values_mut())
            .for_each(|position| *position = transform.transform_point3(*position));
        for normal in self.shells.iter_mut().flat_map(|shell| &mut shell.normals) {
            *normal = transform.transform_vector3(*normal).normalize_or(Vec3::Y);
        }
    }
}
