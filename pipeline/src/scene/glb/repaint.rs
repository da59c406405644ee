//! Changes the materials of a finished GLB, and nothing else in it.

use std::ops::Range;

use gltf_json::extras::RawValue;
use paddock_gltf::container;
use serde::Deserialize;
use serde_json::Value;

use super::material::mark_clear_coat;
use crate::scene::Material;

struct Parts<'a> {
    json: &'a str,
    /// Where each material is in `json`.
    materials: Vec<Range<usize>>,
    bin: &'a [u8],
}

fn parts(glb: &[u8]) -> Option<Parts<'_>> {
    #[derive(Deserialize)]
    struct Root<'a> {
        #[serde(borrow, default)]
        materials: Vec<&'a RawValue>,
    }
    let (json, bin) = container::split(glb).ok()?;
    let json = str::from_utf8(json).ok()?.trim_end();
    let place = |raw: &&RawValue| {
        let start = raw.get().as_ptr().addr() - json.as_ptr().addr();
        start..start + raw.get().len()
    };
    let materials = serde_json::from_str::<Root>(json).ok()?.materials.iter().map(place).collect();
    Some(Parts { json, materials, bin: bin.unwrap_or_default() })
}

/// What [`Scene::to_glb`](crate::scene::Scene::to_glb) would have written, had the materials that `finish` knows had
/// its colour, roughness, metalness and glow. `None` if more would differ than the materials themselves.
#[doc(hidden)]
pub fn repainted(glb: &[u8], finish: impl Fn(&str) -> Option<Material>) -> Option<Vec<u8>> {
    let Parts { json, materials, bin } = parts(glb)?;
    let (mut text, mut copied) = (String::with_capacity(json.len()), 0);
    for place in materials {
        let old: Value = serde_json::from_str(&json[place.clone()]).ok()?;
        let name = old["name"].as_str()?;
        let Some(new) = finish(name) else { continue };
        let mut material = new.to_json(name, |slot, _| slot.within(&old)["index"].clone());
        if old["extras"].is_object() {
            mark_clear_coat(&mut material, &new);
        }
        if old["extensions"].is_null() != material["extensions"].is_null() {
            return None;
        }
        text += &json[copied..place.start];
        text += &serde_json::to_string(&material).ok()?;
        copied = place.end;
    }
    Some(container::join((text + &json[copied..]).as_bytes(), bin))
}

/// A hash of all but the materials.
pub(crate) fn shape_hash(glb: &[u8]) -> Option<String> {
    let Parts { json, materials, bin } = parts(glb)?;
    let (start, end) = materials.first().zip(materials.last()).map_or((0, 0), |(first, last)| (first.start, last.end));
    let mut hasher = blake3::Hasher::new();
    hasher.update(&json.as_bytes()[..start]).update(&json.as_bytes()[end..]).update(bin);
    Some(hasher.finalize().to_hex().to_string())
}
