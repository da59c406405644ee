//! The bone map that a VRM file carries, in either version.

use paddock_formats::pose::{Bone, Side};
use paddock_gltf::Document;
use serde_json::Value;

use super::{BoneMap, Source};

/// VRM's name for `bone`. Version 1 renamed the thumb's bones.
fn vrm_name(bone: Bone, version_1: bool) -> String {
    let own = bone.to_string();
    let stem = own.split('.').next().unwrap_or_default();
    let stem =
        match stem.char_indices().last().and_then(|(at, digit)| Some((&stem[..at], digit.to_digit(10)? as usize))) {
            Some(("thumb", segment)) if version_1 => {
                format!("thumb{}", ["metacarpal", "proximal", "distal"][segment - 1])
            }
            Some((finger, segment)) => format!("{finger}{}", ["proximal", "intermediate", "distal"][segment - 1]),
            None => stem.replace('_', ""),
        };
    match bone.side() {
        Some(Side::Left) => format!("left{stem}"),
        Some(Side::Right) => format!("right{stem}"),
        None => stem,
    }
}

pub(super) fn map(document: &Document, nodes: usize) -> Option<BoneMap> {
    let extensions = document.json.get("extensions")?;
    let current = extensions["VRMC_vrm"]["humanoid"]["humanBones"].as_object();
    let entries: Vec<(&str, &Value)> = match current {
        Some(bones) => bones.iter().map(|(name, entry)| (name.as_str(), entry)).collect(),
        None => {
            let bones = extensions["VRM"]["humanoid"]["humanBones"].as_array()?;
            bones.iter().filter_map(|entry| Some((entry["bone"].as_str()?, entry))).collect()
        }
    };
    let mut map = BoneMap::default();
    for bone in Bone::all() {
        let wanted = vrm_name(bone, current.is_some());
        let entry = entries.iter().find(|(name, _)| name.eq_ignore_ascii_case(&wanted));
        let node = entry.and_then(|(_, entry)| entry["node"].as_u64()).map(|node| node as usize);
        map.offer(bone, node.filter(|&node| node < nodes), Source::Vrm);
    }
    map.has_limbs().then_some(map)
}
