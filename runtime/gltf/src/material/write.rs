//! Materials as JSON, with their textures, samplers and images.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Affine2, Vec3};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Alpha, CLEAR_COAT, EMISSIVE_STRENGTH, Material, Slot, TRANSFORM, TRANSMISSION, Texture, media_type};

const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;

/// Four top-level arrays of a file in the making. What materials share is stored once.
#[derive(Debug, Default, Serialize)]
pub struct MaterialWriter {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub materials: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    textures: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    samplers: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    images: Vec<Value>,
    #[serde(skip)]
    stored: Vec<Arc<[u8]>>,
}

fn index_of<T: PartialEq>(all: &mut Vec<T>, item: T) -> usize {
    all.iter().position(|known| *known == item).unwrap_or_else(|| {
        all.push(item);
        all.len() - 1
    })
}

impl MaterialWriter {
    /// `store` puts an image in the file, and gives its buffer view.
    pub fn add(&mut self, name: &str, material: &Material, mut store: impl FnMut(&[u8]) -> usize) -> usize {
        let json = material.to_json(name, |_, map| {
            let source = index_of(&mut self.stored, map.image.clone());
            if source == self.images.len() {
                let image =
                    json!({ "name": name, "bufferView": store(&map.image), "mimeType": media_type(&map.image) });
                self.images.push(image);
            }
            let sampler = json!({
                "magFilter": if map.is_pixelated { NEAREST } else { LINEAR },
                "minFilter": LINEAR_MIPMAP_LINEAR,
                "wrapS": map.wrap[0] as u32,
                "wrapT": map.wrap[1] as u32,
            });
            let mut texture = json!({ "source": source, "sampler": index_of(&mut self.samplers, sampler) });
            if let Some(tile) = map.tile {
                texture["extras"] = json!({ "tile": tile });
            }
            index_of(&mut self.textures, texture).into()
        });
        self.materials.push(json);
        self.materials.len() - 1
    }

    /// For the file's `extensionsUsed`.
    pub fn extensions(&self) -> BTreeSet<String> {
        let holders =
            self.materials.iter().flat_map(|json| Slot::ALL.map(|slot| slot.within(json)).into_iter().chain([json]));
        holders.filter_map(|json| json["extensions"].as_object()).flat_map(|all| all.keys().cloned()).collect()
    }
}

impl Material {
    /// `index` gives the number of a map's texture.
    pub fn to_json(&self, name: &str, mut index: impl FnMut(Slot, &Texture) -> Value) -> Value {
        let mut json = json!({
            "name": name,
            "pbrMetallicRoughness": {
                "baseColorFactor": self.base_colour().extend(self.opacity),
                "metallicFactor": self.metallic,
                "roughnessFactor": self.roughness,
            },
            "alphaMode": "OPAQUE",
            "doubleSided": self.double_sided,
        });
        match self.alpha {
            Alpha::Opaque => {}
            Alpha::Mask(cutoff) => (json["alphaMode"], json["alphaCutoff"]) = ("MASK".into(), cutoff.into()),
            Alpha::Blend => json["alphaMode"] = "BLEND".into(),
        }
        let strength = self.emissive.max_element().max(1.0);
        json["emissiveFactor"] = json!((self.emissive / strength).min(Vec3::ONE));
        if strength > 1.0 {
            json["extensions"][EMISSIVE_STRENGTH] = json!({ "emissiveStrength": strength });
        }
        if self.transmission > 0.0 {
            json["extensions"][TRANSMISSION] = json!({ "transmissionFactor": self.transmission });
        }
        if let Some(coat) = self.clear_coat {
            json["extensions"][CLEAR_COAT] =
                json!({ "clearcoatFactor": coat.amount, "clearcoatRoughnessFactor": coat.roughness });
        }
        for (&slot, map) in &self.maps {
            let info = slot.path().iter().fold(&mut json, |value, key| &mut value[key]);
            info["index"] = index(slot, map);
            if map.channel != 0 {
                info["texCoord"] = map.channel.into();
            }
            if let Some(key) = slot.strength() {
                info[key] = map.gain.into();
            }
            if map.transform != Affine2::IDENTITY {
                let (scale, angle, offset) = map.transform.to_scale_angle_translation();
                info["extensions"][TRANSFORM] = json!({ "offset": offset, "rotation": -angle, "scale": scale });
            }
        }
        json
    }
}
