//! Writes a figure as glTF: one skin, whose joints are the rig's bones in order, and one mesh.

use glam::{Mat4, Quat, Vec3};
use paddock_formats::pose::{Bone, Rig, Side};
use paddock_gltf::{Document, FLOAT, Material, MaterialWriter, Target, UNSIGNED_BYTE, UNSIGNED_INT};
use paddock_pipeline::scene::Tangents;
use serde_json::{Value, json};

use super::Figure;
use crate::shell::Shell;

impl Figure {
    /// The first nodes are the bones of `rig`, which must be this figure's.
    pub(crate) fn to_document(&self, rig: &Rig) -> Document {
        let mut document = Document::default();
        document.json.insert("scene".to_owned(), 0.into());
        document.push("scenes", json!({"nodes": [0]}));
        let skin = skeleton(&mut document, rig);
        let mut writer = MaterialWriter::default();
        for (name, material) in &self.materials {
            writer.add(name, material, |image| document.push_view(image, None));
        }
        writer.extensions().into_iter().for_each(|name| _ = document.push("extensionsUsed", name.into()));
        document.json.extend(json!(writer).as_object().cloned().unwrap_or_default());
        let mut joints = [0; Bone::COUNT];
        rig.bones.keys().enumerate().for_each(|(joint, bone)| joints[bone.index()] = joint as u8);
        let shells = self.shells.iter().filter(|shell| !shell.geometry.triangles.is_empty());
        let primitives: Vec<Value> = shells
            .map(|shell| primitive(&mut document, shell, shell.material.map(|at| &self.materials[at].1), &joints))
            .collect();
        if !primitives.is_empty() {
            let mesh = document.push("meshes", json!({"name": "body", "primitives": primitives}));
            document.push_root(json!({"name": "body", "mesh": mesh, "skin": skin}));
        }
        document
    }
}

/// Adds the bones, with an empty node in each palm and between the eyes, and returns the skin.
fn skeleton(document: &mut Document, rig: &Rig) -> usize {
    let bones =
        rig.bones.iter().map(|(bone, joint)| (bone.to_string(), rig.parent(*bone), joint.position, joint.rotation));
    let marker = |name: String, bone: Bone, position| (name, Some(bone), position, rig.bones[&bone].rotation);
    let palms =
        Side::BOTH.map(|side| marker(format!("palm.{}", side.letter()), Bone::hand(side), rig.palms[side as usize]));
    let nodes: Vec<_> = bones.chain(palms).chain([marker("eyes".to_owned(), Bone::HEAD, rig.eyes)]).collect();
    for (index, (name, parent, position, rotation)) in nodes.iter().enumerate() {
        let parent = parent.map(|parent| rig.bones[&parent]);
        let (origin, back) =
            parent.map_or((Vec3::ZERO, Quat::IDENTITY), |joint| (joint.position, joint.rotation.conjugate()));
        let mut node = json!({"name": name, "translation": back * (*position - origin), "rotation": (back * *rotation).normalize()});
        let own = rig.bones.get_index(index).map(|(bone, _)| *bone);
        let children: Vec<usize> = (0..nodes.len()).filter(|&child| own.is_some() && nodes[child].1 == own).collect();
        if !children.is_empty() {
            node["children"] = children.into();
        }
        document.push("nodes", node);
    }
    let inverse = |joint: &paddock_formats::pose::Joint| {
        let back = joint.rotation.conjugate();
        Mat4::from_rotation_translation(back, back * -joint.position).to_cols_array()
    };
    let matrices = document.push_accessor(&rig.bones.values().map(inverse).collect::<Vec<_>>(), FLOAT, None);
    document.push(
        "skins",
        json!({"joints": (0..rig.bones.len()).collect::<Vec<_>>(), "inverseBindMatrices": matrices, "skeleton": 0}),
    )
}

/// A vertex's joints and weights, with each joint named once and unused slots zeroed, as glTF asks.
fn binding(influences: &[(usize, f32); 4], joints: &[u8; Bone::COUNT]) -> ([u8; 4], [f32; 4]) {
    let (mut slots, mut weights, mut used) = ([0; 4], [0.0; 4], 0);
    for &(bone, weight) in influences.iter().filter(|(_, weight)| *weight > 0.0) {
        let slot = slots[..used].iter().position(|&joint| joint == joints[bone]).unwrap_or(used);
        (slots[slot], used) = (joints[bone], used.max(slot + 1));
        weights[slot] += weight;
    }
    let sum: f32 = weights.iter().sum();
    (slots, weights.map(|weight| weight / sum))
}

fn primitive(document: &mut Document, shell: &Shell, material: Option<&Material>, joints: &[u8; Bone::COUNT]) -> Value {
    let (vertices, has_normals) = (Some(Target::Vertices), !shell.geometry.normals.is_empty());
    let tangents = material.filter(|_| has_normals).and_then(|material| Tangents::of(&shell.geometry, material));
    let split = tangents.as_ref().map(|it| shell.picked(&it.vertices, it.triangles.clone()));
    let shell = split.as_ref().unwrap_or(shell);
    let (slots, weights): (Vec<_>, Vec<_>) =
        shell.influences.iter().map(|influences| binding(influences, joints)).unzip();
    let mut attributes = json!({
        "POSITION": document.push_bounded::<3>(bytemuck::cast_slice(&shell.geometry.positions), vertices),
        "JOINTS_0": document.push_accessor(&slots, UNSIGNED_BYTE, vertices),
        "WEIGHTS_0": document.push_accessor(&weights, FLOAT, vertices),
    });
    if !shell.geometry.normals.is_empty() {
        attributes["NORMAL"] =
            document.push_accessor::<f32, 3>(bytemuck::cast_slice(&shell.geometry.normals), FLOAT, vertices).into();
    }
    if let Some(Tangents { tangents, .. }) = &tangents {
        attributes["TANGENT"] =
            document.push_accessor::<f32, 4>(bytemuck::cast_slice(tangents), FLOAT, vertices).into();
    }
    for (channel, uvs) in (0..).zip([&shell.geometry.uvs, &shell.geometry.second_uvs]) {
        if material.is_some_and(|material| material.maps.values().any(|map| map.channel == channel)) {
            let mut uvs: Vec<[f32; 2]> = bytemuck::cast_slice(uvs).to_vec();
            uvs.resize(slots.len(), [0.0; 2]);
            attributes[format!("TEXCOORD_{channel}")] = document.push_accessor(&uvs, FLOAT, vertices).into();
        }
    }
    if !shell.geometry.colours.is_empty() {
        attributes["COLOR_0"] =
            document.push_accessor::<f32, 4>(bytemuck::cast_slice(&shell.geometry.colours), FLOAT, vertices).into();
    }
    let indices = document.push_accessor::<u32, 1>(
        bytemuck::cast_slice(&shell.geometry.triangles),
        UNSIGNED_INT,
        Some(Target::Indices),
    );
    let mut primitive = json!({"attributes": attributes, "indices": indices});
    if let Some(material) = shell.material {
        primitive["material"] = material.into();
    }
    primitive
}
