//! Characters made to order: one body, in the naming, hierarchy and saved form of each kind of real file.

use glam::{Affine3A, Mat4, Quat, Vec3};
use paddock_formats::pose::{Bone, Side};
use paddock_gltf::{Document, FLOAT, UNSIGNED_BYTE};
use serde_json::json;

/// Names, apart by commas, of: the hips, three spine bones, neck, head; then for a side, which replaces `%`, the
/// collarbone, three arm bones, three leg bones, toes and a finger, whose name and segment replace `$` and `#`.
/// Then the words for left and right, and for the five fingers.
pub(super) type Naming = [&'static str; 3];

pub(super) const MIXAMO: Naming = [
    "Hips,Spine,Spine1,Spine2,Neck,Head,%Shoulder,%Arm,%ForeArm,%Hand,%UpLeg,%Leg,%Foot,%ToeBase,%Hand$#",
    "Left,Right",
    "Thumb,Index,Middle,Ring,Pinky",
];

#[derive(Clone)]
pub(super) struct Joint {
    pub(super) name: String,
    pub(super) parent: Option<usize>,
    pub(super) role: Option<Bone>,
    /// Where it is, and how its flesh is turned from the T pose.
    pub(super) place: Affine3A,
    /// The size of the box of vertices that it moves, and that box's middle from the joint.
    pub(super) flesh: Option<(Vec3, Vec3)>,
    /// Whether its inverse bind matrix is left an identity, as Sketchfab leaves that of a joint with no flesh.
    pub(super) bare_matrix: bool,
}

#[derive(Clone)]
pub(super) struct Sample {
    pub(super) joints: Vec<Joint>,
    /// Turns the body in the scene.
    pub(super) facing: Mat4,
    /// The transform of the armature's node.
    pub(super) root: Mat4,
    /// From the mesh's own space to the scene's.
    pub(super) mesh_space: Mat4,
    pub(super) mid_motion: bool,
    pub(super) matrices: bool,
    pub(super) skins: usize,
}

/// Repeatable, and with no pattern that matters here.
pub(super) fn arbitrary_turn(seed: usize) -> Quat {
    Quat::from_euler(glam::EulerRot::XYZ, seed as f32 * 1.7, seed as f32 * 0.9 + 1.0, seed as f32 * 2.3)
}

impl Sample {
    /// 176 cm tall, in a T pose.
    pub(super) fn new([bones, sides, fingers]: Naming) -> Self {
        let names: Vec<&str> = bones.split(',').collect();
        let identity = Mat4::IDENTITY;
        let mut sample = Self {
            joints: Vec::new(),
            facing: identity,
            root: identity,
            mesh_space: identity,
            mid_motion: false,
            matrices: false,
            skins: 1,
        };
        let mut add = |bone: Bone, name: String, at: Vec3, flesh: (Vec3, Vec3)| {
            let parent = sample.joints.iter().position(|joint| joint.role == bone.parent());
            sample.joints.push(Joint {
                name,
                parent,
                role: Some(bone),
                place: Affine3A::from_translation(at),
                flesh: Some(flesh),
                bare_matrix: false,
            });
        };
        for (bone, y) in Bone::all().zip([0.96, 1.05, 1.17, 1.3, 1.48, 1.56]) {
            let size = if bone == Bone::HEAD { Vec3::new(0.16, 0.2, 0.2) } else { Vec3::new(0.2, 0.06, 0.15) };
            add(bone, names[bone.index()].to_owned(), Vec3::Y * y, (size, Vec3::Y * size.y / 2.0));
        }
        for (side, word) in Side::BOTH.into_iter().zip(sides.split(',')) {
            let mirror = Vec3::new(side.sign(), 1.0, 1.0);
            let small = (Vec3::splat(0.04), Vec3::ZERO);
            let limbs = [
                (Bone::shoulder(side), [0.04, 1.42, 0.0], small),
                (Bone::upper_arm(side), [0.18, 1.41, 0.0], (Vec3::splat(0.08), Vec3::X * mirror * 0.15)),
                (Bone::lower_arm(side), [0.49, 1.41, 0.0], (Vec3::splat(0.06), Vec3::X * mirror * 0.13)),
                (Bone::hand(side), [0.755, 1.41, 0.0], (Vec3::new(0.1, 0.03, 0.08), Vec3::X * mirror * 0.06)),
                (Bone::upper_leg(side), [0.09, 0.915, 0.0], (Vec3::splat(0.12), Vec3::Y * -0.2)),
                (Bone::lower_leg(side), [0.09, 0.495, 0.0], (Vec3::splat(0.09), Vec3::Y * -0.2)),
                (Bone::foot(side), [0.09, 0.085, 0.0], (Vec3::new(0.08, 0.08, 0.26), Vec3::new(0.0, -0.045, 0.07))),
                (Bone::toes(side), [0.09, 0.025, 0.13], small),
            ];
            for ((bone, at, flesh), name) in limbs.into_iter().zip(&names[6..]) {
                add(bone, name.replace('%', word), Vec3::from(at) * mirror, flesh);
            }
            for (finger, (bones, finger_word)) in Bone::fingers(side).into_iter().zip(fingers.split(',')).enumerate() {
                let knuckle = Vec3::new(0.85, 1.41, 0.055 - 0.022 * finger as f32);
                let (start, step) = if finger == 0 {
                    (Vec3::new(0.775, 1.4, 0.025), Vec3::new(0.025, -0.008, 0.022))
                } else {
                    (knuckle, Vec3::X * 0.04)
                };
                for (segment, bone) in bones.into_iter().enumerate() {
                    let name =
                        names[14].replace('%', word).replace('$', finger_word).replace('#', &(segment + 1).to_string());
                    add(bone, name, (start + step * segment as f32) * mirror, (Vec3::splat(0.015), Vec3::ZERO));
                }
            }
        }
        sample
    }

    pub(super) fn find(&self, bone: Bone) -> usize {
        self.joints.iter().position(|joint| joint.role == Some(bone)).unwrap()
    }

    pub(super) fn renamed(mut self, rename: impl Fn(&str) -> String) -> Self {
        self.joints.iter_mut().for_each(|joint| joint.name = rename(&joint.name));
        self
    }

    /// Turns a bone and all below it in the bind pose.
    pub(super) fn bend(&mut self, bone: Bone, turn: Quat) {
        let top = self.find(bone);
        let pivot = Affine3A::from_translation(self.joints[top].place.translation.into());
        let below = |joint: &usize| {
            std::iter::successors(Some(*joint), |&joint| self.joints[joint].parent).any(|above| above == top)
        };
        for joint in (0..self.joints.len()).filter(below).collect::<Vec<_>>() {
            self.joints[joint].place = pivot * Affine3A::from_quat(turn) * pivot.inverse() * self.joints[joint].place;
        }
    }

    /// Adds a joint that moves nothing, `share` of the way from `bone`'s parent to it.
    pub(super) fn add_near(&mut self, name: &str, parent: Option<usize>, bone: Bone, share: f32) -> usize {
        let end = &self.joints[self.find(bone)];
        let start = self.joints[end.parent.unwrap_or_default()].place.translation;
        let place = Affine3A::from_translation(start.lerp(end.place.translation, share).into());
        self.joints.push(Joint { name: name.to_owned(), parent, role: None, place, flesh: None, bare_matrix: false });
        self.joints.len() - 1
    }

    /// Puts a new joint, which moves some of the mesh, into the chain above `bone`.
    pub(super) fn insert_above(&mut self, bone: Bone, name: &str, share: f32) {
        let below = self.find(bone);
        let added = self.add_near(name, self.joints[below].parent, bone, share);
        self.joints[added].flesh = Some((Vec3::splat(0.03), Vec3::ZERO));
        self.joints[below].parent = Some(added);
    }

    pub(super) fn remove(&mut self, bone: Bone) {
        let gone = self.find(bone);
        let above = self.joints.remove(gone).parent;
        for joint in &mut self.joints {
            let parent = if joint.parent == Some(gone) { above } else { joint.parent };
            joint.parent = parent.map(|parent| parent - usize::from(parent > gone));
        }
    }

    /// Joint `n` is node `n`. Every bone's own axes are arbitrary.
    pub(super) fn document(&self) -> Document {
        let mut document = Document::default();
        document.push("scenes", json!({}));
        let unit = Mat4::from_scale(self.root.to_scale_rotation_translation().0 * self.facing.x_axis.length().recip());
        let bind = |index: usize| {
            self.facing * Mat4::from(self.joints[index].place) * Mat4::from_quat(arbitrary_turn(index)) * unit
        };
        let children =
            |parent| (0..self.joints.len()).filter(|&child| self.joints[child].parent == parent).collect::<Vec<_>>();
        for (index, joint) in self.joints.iter().enumerate() {
            let mut local = joint.parent.map_or(self.root, bind).inverse() * bind(index);
            if self.mid_motion {
                local *= Mat4::from_quat(Quat::IDENTITY.lerp(arbitrary_turn(index + 7), 0.4));
            }
            let (scale, rotation, translation) = local.to_scale_rotation_translation();
            let mut node = if self.matrices {
                json!({"matrix": local})
            } else {
                json!({"translation": translation, "rotation": rotation, "scale": scale})
            };
            node["children"] = children(Some(index)).into();
            if !joint.name.is_empty() {
                node["name"] = joint.name.as_str().into();
            }
            document.push("nodes", node);
        }
        document.push_root(json!({"name": "Armature", "matrix": self.root, "children": children(None)}));
        // Each skin has every joint, in an order of its own, and its share of the flesh.
        for skin in 0..self.skins {
            let order: Vec<usize> = (0..self.joints.len()).map(|slot| (slot + 5 * skin) % self.joints.len()).collect();
            let inverses: Vec<_> = order
                .iter()
                .map(|&joint| {
                    if self.joints[joint].bare_matrix {
                        Mat4::IDENTITY
                    } else {
                        bind(joint).inverse() * self.mesh_space
                    }
                    .to_cols_array()
                })
                .collect();
            let (mut positions, mut slots) = (Vec::new(), Vec::new());
            for (slot, &joint) in order.iter().enumerate().filter(|(_, joint)| *joint % self.skins == skin) {
                let Some((size, middle)) = self.joints[joint].flesh else { continue };
                let to_mesh = self.mesh_space.inverse() * self.facing * Mat4::from(self.joints[joint].place);
                let corners = (0..8).map(|corner| {
                    middle + size * (Vec3::from([1, 2, 4].map(|bit| f32::from(corner & bit != 0))) - 0.5)
                });
                // A head has a face, and so more vertices than a neck.
                for corner in corners.cycle().take(if self.joints[joint].role == Some(Bone::HEAD) { 24 } else { 9 }) {
                    positions.push(to_mesh.transform_point3(corner).to_array());
                    slots.push([slot as u8, 0, 0, 0]);
                }
            }
            let attributes = json!({
                "POSITION": document.push_bounded(&positions, None),
                "JOINTS_0": document.push_accessor(&slots, UNSIGNED_BYTE, None),
                "WEIGHTS_0": document.push_accessor(&vec![[1.0_f32, 0.0, 0.0, 0.0]; slots.len()], FLOAT, None),
            });
            let matrices = document.push_accessor(&inverses, FLOAT, None);
            document.push("skins", json!({"joints": order, "inverseBindMatrices": matrices}));
            document.push("meshes", json!({"primitives": [{"attributes": attributes}]}));
            document.push_root(json!({"mesh": skin, "skin": skin}));
        }
        document
    }
}
