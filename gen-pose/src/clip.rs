//! Appends postures to a glTF file as animations of its own nodes.

use glam::{Mat4, Quat, Vec3};
use paddock_formats::pose::{Bone, Rig};
use paddock_gltf::{Document, FLOAT, Fault};
use paddock_rig::{Character, Head, Place, Posture};
use serde_json::{Value, json};

use crate::import::armature::Armature;

/// How a file's nodes follow a rig's bones.
#[derive(Clone, Debug)]
pub(crate) struct Binding {
    pub(crate) armature: Armature,
    pub(crate) owners: Vec<Option<Bone>>,
    /// From the armature's bind pose to the rig's.
    pub(crate) to_rig: Mat4,
    pub(crate) metres_per_unit: f32,
}

pub(crate) struct Clip {
    pub(crate) name: String,
    /// The frames are evenly spread over this time, from its start to its end.
    pub(crate) seconds: f32,
    pub(crate) postures: Vec<Posture>,
    /// Root nodes that move too, with a place for each frame.
    pub(crate) markers: Vec<(usize, Vec<Place>)>,
    pub(crate) extras: Value,
}

/// Scale, rotation and translation.
type Parts = (Vec3, Quat, Vec3);

impl Binding {
    /// For a document from [`crate::figure::Figure::to_document`].
    pub(crate) fn of_rig(document: &Document, rig: &Rig) -> Result<Self, Fault> {
        let armature = Armature::read(document)?;
        let owners = (0..armature.bind.len()).map(|node| rig.bones.get_index(node).map(|(bone, _)| *bone)).collect();
        Ok(Self { armature, owners, to_rig: Mat4::IDENTITY, metres_per_unit: 1.0 })
    }

    /// The nodes that a clip drives, parents first: those that follow a bone and are, or carry, a joint. Whatever
    /// merely hangs from them, such as a sword, keeps its own transform.
    fn driven(&self) -> Vec<usize> {
        let (tree, mut carries) = (&self.armature.tree, self.armature.is_joint.clone());
        for &node in tree.order.iter().rev() {
            let parent = tree.parents[node];
            carries[node] |= self.owners[node] != parent.and_then(|parent| self.owners[parent]);
            if let Some(parent) = parent {
                carries[parent] |= carries[node];
            }
        }
        let usable = |node: usize| self.armature.bind[node].determinant().is_normal();
        tree.order
            .iter()
            .copied()
            .filter(|&node| carries[node] && self.owners[node].is_some() && usable(node))
            .collect()
    }

    /// The local transform of each driven node.
    fn locals(
        &self,
        character: &Character,
        posture: &Posture,
        driven: &[usize],
        slots: &[Option<usize>],
    ) -> Vec<Parts> {
        let mut matrices = [Mat4::IDENTITY; Bone::COUNT];
        character.skin(posture, Head::Shown, &mut matrices);
        let (tree, to_file) = (&self.armature.tree, Mat4::from_scale(Vec3::splat(1.0 / self.metres_per_unit)));
        let (mut worlds, mut locals) = (Vec::<Mat4>::new(), Vec::new());
        for &node in driven {
            let joint =
                self.owners[node].and_then(|bone| character.rig().bones.get_index_of(&bone)).unwrap_or_default();
            let (mut parent, mut above) = (Mat4::IDENTITY, tree.parents[node]);
            while let Some(ancestor) = above {
                let posed = slots[ancestor].map(|slot| worlds[slot]);
                parent = posed.unwrap_or_else(|| tree.nodes[ancestor].local()) * parent;
                above = tree.parents[ancestor].filter(|_| posed.is_none());
            }
            let local = parent.inverse() * to_file * matrices[joint] * self.to_rig * self.armature.bind[node];
            let (scale, rotation, translation) = local.to_scale_rotation_translation();
            worlds.push(parent * Mat4::from_scale_rotation_translation(scale, rotation.normalize(), translation));
            locals.push((scale, rotation.normalize(), translation));
        }
        locals
    }

    /// Appends `clip` as the document's next animation.
    ///
    /// Every driven node gets a rotation, so that nothing of an earlier clip lingers. A translation or a scale is
    /// written only where the node's own would be wrong: for the hips, and for a file saved in mid-motion.
    pub(crate) fn append(&self, document: &mut Document, character: &Character, clip: &Clip) -> Result<(), Fault> {
        let driven = self.driven();
        let mut slots = vec![None; self.owners.len()];
        driven.iter().enumerate().for_each(|(slot, &node)| slots[node] = Some(slot));
        let frames: Vec<_> =
            clip.postures.iter().map(|posture| self.locals(character, posture, &driven, &slots)).collect();
        let last = (frames.len() - 1) as f32;
        let times: Vec<_> = (0..frames.len()).map(|frame| [clip.seconds * frame as f32 / last]).collect();
        let mut tracks =
            Tracks { times: document.push_bounded(&times, None), channels: Vec::new(), samplers: Vec::new() };
        for (slot, &node) in driven.iter().enumerate() {
            let keys = || frames.iter().map(|frame| frame[slot]);
            if !keys().all(|(scale, rotation, translation)| {
                scale.is_finite() && rotation.is_finite() && translation.is_finite()
            }) {
                return Err(Fault::damaged(format!(
                    "a node above `{}` has a scale of zero",
                    self.armature.tree.label(node)
                )));
            }
            let saved = &self.armature.tree.nodes[node];
            let (own_scale, own_rotation, own_translation) = saved.parts();
            // glTF forbids animating a node that has a matrix.
            if let Some(entry) = document.entry("nodes", node).filter(|_| saved.matrix.is_some()) {
                entry.shift_remove("matrix");
                let parts = [
                    ("translation", json!(own_translation)),
                    ("rotation", json!(own_rotation.normalize())),
                    ("scale", json!(own_scale)),
                ];
                entry.extend(parts.map(|(key, value)| (key.to_owned(), value)));
            }
            tracks.rotations(document, node, keys().map(|key| key.1));
            let parent =
                self.armature.tree.parents[node].map_or(Mat4::IDENTITY, |parent| self.armature.tree.worlds[parent]);
            let metres = parent.x_axis.length() * self.metres_per_unit;
            if keys().any(|key| key.2.distance(own_translation) * metres > 2e-5) {
                tracks.add(document, node, "translation", keys().map(|key| key.2.to_array()));
            }
            if keys().any(|key| key.0.distance(own_scale) > 2e-4 * own_scale.length()) {
                tracks.add(document, node, "scale", keys().map(|key| key.0.to_array()));
            }
        }
        for (node, places) in &clip.markers {
            tracks.add(
                document,
                *node,
                "translation",
                places.iter().map(|place| (place.position / self.metres_per_unit).to_array()),
            );
            tracks.rotations(document, *node, places.iter().map(|place| place.rotation.normalize()));
        }
        let animation =
            json!({"name": clip.name, "channels": tracks.channels, "samplers": tracks.samplers, "extras": clip.extras});
        document.push("animations", animation);
        Ok(())
    }
}

struct Tracks {
    times: usize,
    channels: Vec<Value>,
    samplers: Vec<Value>,
}

impl Tracks {
    fn add<const N: usize>(
        &mut self,
        document: &mut Document,
        node: usize,
        path: &str,
        keys: impl Iterator<Item = [f32; N]>,
    ) {
        let output = document.push_accessor(&keys.collect::<Vec<_>>(), FLOAT, None);
        self.channels.push(json!({"sampler": self.samplers.len(), "target": {"node": node, "path": path}}));
        self.samplers.push(json!({"input": self.times, "output": output, "interpolation": "LINEAR"}));
    }

    /// Each key takes the sign nearer the last, or a player that blends without checking would spin the bone.
    fn rotations(&mut self, document: &mut Document, node: usize, keys: impl Iterator<Item = Quat>) {
        let continuous = keys.scan(Quat::IDENTITY, |last, key| {
            *last = if last.dot(key) < 0.0 { -key } else { key };
            Some(last.to_array())
        });
        self.add(document, node, "rotation", continuous);
    }
}
