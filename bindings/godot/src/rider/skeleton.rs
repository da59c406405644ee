//! Puts a posture on a `Skeleton3D`.

use glam::{Affine3A, Mat4};
use godot::classes::Skeleton3D;
use godot::prelude::*;
use paddock_formats::pose::Bone;
use paddock_rig::{Character, Head, Posture};

use crate::asset::Fault;
use crate::convert::Convert;
use crate::tree::descendants;

pub(super) struct Skeleton {
    node: Gd<Skeleton3D>,
    /// In the order of the rig's bones: each one's index in Godot, where it rests, and its parent's place in this list.
    bones: Vec<(i32, Affine3A, Option<usize>)>,
    shown: Option<(Posture, Head)>,
}

impl Skeleton {
    pub(super) fn under(root: &Gd<Node>, character: &Character) -> Result<Self, Fault> {
        let node = descendants::<Skeleton3D>(root).into_iter().next().ok_or("It needs the rig's GLB as a child.")?;
        let find = |bone: &Bone| match node.find_bone(&bone.to_string()) {
            ..0 => Err(format!("Its model has no bone `{bone}`, so it is stale or is not the GLB of `rig`.")),
            index => Ok(index),
        };
        let indices = character.rig().bones.keys().map(find).collect::<Result<Vec<_>, _>>()?;
        let bones = indices.iter().map(|&index| {
            let parent = indices.iter().position(|other| *other == node.get_bone_parent(index));
            (index, node.get_bone_global_rest(index).convert(), parent)
        });
        Ok(Self { bones: bones.collect(), node, shown: None })
    }

    pub(super) fn show(&mut self, character: &Character, posture: Posture, head: Head) {
        if !self.node.is_instance_valid() || self.shown.replace((posture, head)) == Some((posture, head)) {
            return;
        }
        let mut skin = [Mat4::IDENTITY; Bone::COUNT];
        character.skin(&posture, head, &mut skin);
        let global = |at: usize| Affine3A::from_mat4(skin[at]) * self.bones[at].1;
        for (at, (index, _, parent)) in self.bones.iter().enumerate() {
            self.node
                .set_bone_pose(*index, (parent.map_or(Affine3A::IDENTITY, global).inverse() * global(at)).convert());
        }
    }
}
