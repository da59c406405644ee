//! Puts a posture on a `Skeleton3D`.

use glam::{Affine3A, Mat4};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{MeshInstance3D, Skeleton3D};
use godot::prelude::*;
use paddock_formats::pose::Bone;
use paddock_rig::{Character, Head, Posture};

use crate::asset::Fault;
use crate::convert::Convert;
use crate::import::FAR_FROM;
use crate::tree::descendants;

pub(super) struct Skeleton {
    node: Gd<Skeleton3D>,
    /// In the order of the rig's bones: each one's index in Godot, where it rests, and its parent's place in this list.
    bones: Vec<(i32, Affine3A, Option<usize>)>,
    shown: Option<(Posture, Head)>,
    /// Each bone as Godot has it. Steering moves only a few.
    locals: Vec<Affine3A>,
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
        Ok(Self { bones: bones.collect(), locals: vec![Affine3A::ZERO; indices.len()], node, shown: None })
    }

    /// Under a roof, a rider's shadow is within the vehicle's, and from afar they cannot be made out.
    pub(super) fn shelter(&mut self, is_roofed: bool) {
        let shadow = if is_roofed { ShadowCastingSetting::OFF } else { ShadowCastingSetting::ON };
        let meshes = self.node.is_instance_valid().then(|| descendants::<MeshInstance3D>(&self.node.clone().upcast()));
        for mut mesh in meshes.into_iter().flatten() {
            mesh.set_cast_shadows_setting(shadow);
            mesh.set_visibility_range_end(if is_roofed { FAR_FROM[1] } else { 0.0 });
        }
    }

    pub(super) fn show(&mut self, character: &Character, posture: Posture, head: Head) {
        if !self.node.is_instance_valid() || self.shown.replace((posture, head)) == Some((posture, head)) {
            return;
        }
        let mut skin = [Mat4::IDENTITY; Bone::COUNT];
        character.skin(&posture, head, &mut skin);
        skin.iter_mut().zip(&self.bones).for_each(|(matrix, (_, rest, _))| *matrix *= Mat4::from(*rest));
        for (((index, _, parent), global), last) in self.bones.iter().zip(skin).zip(&mut self.locals) {
            let [parent, global] = [parent.map_or(Mat4::IDENTITY, |at| skin[at]), global].map(Affine3A::from_mat4);
            let local = parent.inverse() * global;
            if !local.abs_diff_eq(*last, 1e-5) {
                self.node.set_bone_pose(*index, local.convert());
                *last = local;
            }
        }
    }
}
