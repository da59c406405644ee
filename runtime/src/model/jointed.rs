//! Lays out a vehicle or a character. A vehicle's groups are joints too, so the whole of it is one draw call.

use glam::{Affine3A, Vec3};

use super::{Aabb, Influence, Layout, Model, Source};

/// What moves a model's vertices.
pub(crate) enum Joints<'a> {
    /// The named groups. Joint 0 is the body, and joint `n + 1` is group `n`.
    Groups(&'a [String]),
    /// Those of the file's skins, in order.
    Skins,
}

impl Model {
    pub(crate) fn jointed(mut source: Source, joints: Joints) -> Self {
        let mut geometry = source.take_materials();
        let mut rest: Vec<_> = match joints {
            Joints::Groups(names) => vec![Affine3A::IDENTITY; names.len() + 1],
            Joints::Skins => source
                .skins
                .iter()
                .flatten()
                .map(|(node, bind)| source.nodes[*node].world * Affine3A::from_mat4(*bind))
                .collect(),
        };
        let unskinned = rest.len();
        rest.push(Affine3A::IDENTITY);
        let mut groups = vec![0; source.nodes.len()];
        let mut appended = Vec::new();
        for &index in &source.order {
            let node = &source.nodes[index];
            if let Joints::Groups(names) = joints {
                let own = names.iter().position(|name| Some(name) == node.group.as_ref());
                groups[index] = own.map_or(node.parent.map_or(0, |parent| groups[parent]), |group| group + 1);
            }
            let Some(mesh) = node.mesh else { continue };
            let (skin, whole) = match joints {
                Joints::Groups(_) => (None, groups[index]),
                Joints::Skins => (node.skin, unskinned),
            };
            for primitive in &source.meshes[mesh] {
                let skin = skin.filter(|_| !primitive.influences.is_empty());
                // glTF ignores the transform of a skinned mesh's node.
                let transform = if skin.is_some() { Affine3A::IDENTITY } else { node.world };
                appended.push(geometry.append(primitive, &transform, Vec3::ONE));
                let earlier = source.skins.iter().take(skin.unwrap_or(0));
                let first = earlier.map(Vec::len).sum::<usize>() as u16;
                geometry.influences.extend(primitive.influences.iter().filter(|_| skin.is_some()).map(|influence| {
                    Influence { joints: influence.joints.map(|joint| joint.saturating_add(first)), ..*influence }
                }));
                let rigid = Influence { joints: [whole as u16, 0, 0, 0], weights: [u16::MAX, 0, 0, 0] };
                geometry.influences.resize(geometry.vertices.len(), rigid);
            }
        }
        let bounds = Aabb::around(geometry.vertices.iter().zip(&geometry.influences).map(|(vertex, influence)| {
            let joint = rest.get(usize::from(influence.joints[0])).unwrap_or(&Affine3A::IDENTITY);
            joint.transform_point3(vertex.position)
        }));
        let shape = geometry.shape(appended, bounds);
        Self { geometry, layout: Layout::Jointed { shape, rest, materials: source.materials } }
    }
}
