//! A skinned humanoid that stands on the origin and faces +Z, in metres: the mannequin, or a user's character.

mod glb;
mod measure;

use std::collections::BTreeMap;

use glam::{Mat4, Vec3};
use paddock_formats::pose::Bone;
use paddock_gltf::Material;

use crate::shell::Shell;

#[derive(Clone, Debug, Default)]
pub(crate) struct Figure {
    /// Where each bone starts. It has every required bone.
    pub(crate) joints: BTreeMap<Bone, Vec3>,
    /// Their influences are indices of bones, and their materials index `materials`.
    pub(crate) shells: Vec<Shell>,
    pub(crate) materials: Vec<(String, Material)>,
}

/// The bone, by index, that moves a vertex most.
pub(crate) fn heaviest(influences: &[(usize, f32); 4]) -> usize {
    influences.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(bone, _)| *bone)
}

impl Figure {
    /// `transform` may turn, shift and scale evenly.
    pub(crate) fn transform(&mut self, transform: Mat4) {
        let positions = self.shells.iter_mut().flat_map(|shell| &mut shell.geometry.positions);
        positions
            .chain(self.joints.values_mut())
            .for_each(|position| *position = transform.transform_point3(*position));
        for normal in self.shells.iter_mut().flat_map(|shell| &mut shell.geometry.normals) {
            *normal = transform.transform_vector3(*normal).normalize_or(Vec3::Y);
        }
    }
}
