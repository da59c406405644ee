//! Plays a written GLB back with the `gltf` crate, sharing no code with what wrote it.

use glam::{Mat4, Quat, Vec3};
use gltf::animation::util::ReadOutputs;

pub(super) struct Playback {
    file: gltf::Gltf,
}

impl Playback {
    pub(super) fn new(glb: &[u8]) -> Self {
        Self { file: gltf::Gltf::from_slice(glb).unwrap() }
    }

    pub(super) fn node(&self, name: &str) -> usize {
        self.file.nodes().position(|node| node.name() == Some(name)).unwrap()
    }

    pub(super) fn frames(&self, animation: usize) -> usize {
        self.file.animations().nth(animation).unwrap().samplers().next().unwrap().input().count()
    }

    /// Every node's local scale, rotation and translation at one key of an animation.
    pub(super) fn locals(&self, animation: usize, frame: usize) -> Vec<(Vec3, Quat, Vec3)> {
        let parts = self.file.nodes().map(|node| node.transform().decomposed());
        let mut locals: Vec<_> =
            parts.map(|(at, turn, size)| (Vec3::from(size), Quat::from_array(turn), Vec3::from(at))).collect();
        for channel in self.file.animations().nth(animation).unwrap().channels() {
            assert!(matches!(channel.target().node().transform(), gltf::scene::Transform::Decomposed { .. }));
            let local = &mut locals[channel.target().node().index()];
            match channel.reader(|_| self.file.blob.as_deref()).read_outputs().unwrap() {
                ReadOutputs::Scales(mut keys) => local.0 = keys.nth(frame).unwrap().into(),
                ReadOutputs::Rotations(keys) => local.1 = Quat::from_array(keys.into_f32().nth(frame).unwrap()),
                ReadOutputs::Translations(mut keys) => local.2 = keys.nth(frame).unwrap().into(),
                ReadOutputs::MorphTargetWeights(_) => {}
            }
        }
        locals
    }

    pub(super) fn worlds(&self, animation: usize, frame: usize) -> Vec<Mat4> {
        let locals = self.locals(animation, frame);
        let mut worlds = vec![Mat4::IDENTITY; locals.len()];
        let mut open: Vec<_> =
            self.file.scenes().flat_map(|scene| scene.nodes()).map(|node| (node, Mat4::IDENTITY)).collect();
        while let Some((node, parent)) = open.pop() {
            let (scale, rotation, translation) = locals[node.index()];
            worlds[node.index()] = parent * Mat4::from_scale_rotation_translation(scale, rotation, translation);
            open.extend(node.children().map(|child| (child, worlds[node.index()])));
        }
        worlds
    }

    /// The skinned vertices whose first joint is `joint`.
    pub(super) fn flesh(&self, worlds: &[Mat4], joint: usize) -> Vec<Vec3> {
        let mut points = Vec::new();
        for (mesh, skin) in self.file.nodes().filter_map(|node| node.mesh().zip(node.skin())) {
            let slot = skin.joints().position(|node| node.index() == joint).unwrap();
            let inverse =
                skin.reader(|_| self.file.blob.as_deref()).read_inverse_bind_matrices().unwrap().nth(slot).unwrap();
            let primitive = mesh.primitives().next().unwrap();
            let reader = primitive.reader(|_| self.file.blob.as_deref());
            let vertices = reader.read_positions().unwrap().zip(reader.read_joints(0).unwrap().into_u16());
            let own = vertices.filter(|(_, slots)| usize::from(slots[0]) == slot);
            points.extend(own.map(|(at, _)| {
                (worlds[joint] * Mat4::from_cols_array_2d(&inverse) * Vec3::from(at).extend(1.0)).truncate()
            }));
        }
        points
    }

    /// How far the palm that a grip's `extras` give is from that grip.
    pub(super) fn miss(&self, worlds: &[Mat4], grip: &str) -> f32 {
        let node = self.file.nodes().nth(self.node(grip)).unwrap();
        let extras: serde_json::Value = serde_json::from_str(node.extras().as_ref().unwrap().get()).unwrap();
        let palm: Vec3 = serde_json::from_value(extras["palm"].clone()).unwrap();
        worlds[extras["hand"].as_u64().unwrap() as usize]
            .transform_point3(palm)
            .distance(worlds[node.index()].w_axis.truncate())
    }
}
