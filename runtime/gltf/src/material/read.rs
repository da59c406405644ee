//! A material from its JSON. A value of the wrong type counts as absent, since no model is worth refusing for one.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;

use super::media_type;
use super::{Alpha, CLEAR_COAT, ClearCoat, EMISSIVE_STRENGTH, Material, Slot, TRANSFORM, TRANSMISSION, Texture, Wrap};
use crate::Document;

const NEAREST: u32 = 9728;
const BRIGHTEST: f32 = 1000.0;

fn field<'a, T: Deserialize<'a>>(value: &'a Value, default: T) -> T {
    T::deserialize(value).unwrap_or(default)
}

fn share(value: &Value, default: f32) -> f32 {
    field(value, default).clamp(0.0, 1.0)
}

impl Document {
    /// The bytes of an image that is inside the file.
    pub fn image(&self, index: usize) -> Option<&[u8]> {
        self.view_bytes(self.list("images").get(index)?["bufferView"].as_u64()? as usize).ok()
    }

    /// The images that the texture of `info` may be read from, the best first.
    pub fn sources(&self, info: &Value) -> impl Iterator<Item = usize> {
        let texture = self.follow("textures", &info["index"]);
        let extended = texture["extensions"].as_object().into_iter().flat_map(|all| all.values());
        extended.chain([texture]).filter_map(|it| Some(it["source"].as_u64()? as usize))
    }

    /// Every material, with those of its textures that are PNG or JPEG files inside the document.
    pub fn materials(&self) -> Vec<Material> {
        let is_plain = |bytes: &&[u8]| matches!(media_type(bytes), Some("image/png" | "image/jpeg"));
        let images: Vec<Option<Arc<[u8]>>> =
            (0..self.list("images").len()).map(|index| self.image(index).filter(is_plain).map(Arc::from)).collect();
        let texture = |info: &Value| {
            Some(Texture::read(self, info, self.sources(info).find_map(|source| images.get(source)?.clone())?))
        };
        self.list("materials").iter().map(|json| Material::read(json, |_, info| texture(info))).collect()
    }
}

impl Texture {
    /// `info` is what a material has for it.
    pub fn read(document: &Document, info: &Value, image: Arc<[u8]>) -> Self {
        let texture = document.follow("textures", &info["index"]);
        let (sampler, moved) = (document.follow("samplers", &texture["sampler"]), &info["extensions"][TRANSFORM]);
        let wrap = |key: &str| [Wrap::Clamp, Wrap::Mirror].into_iter().find(|wrap| sampler[key] == *wrap as u32);
        let (scale, offset) = (field(&moved["scale"], Vec2::ONE), field(&moved["offset"], Vec2::ZERO));
        // The extension turns anticlockwise as seen on an image, whose V runs down.
        let transform = Affine2::from_scale_angle_translation(scale, -field(&moved["rotation"], 0.0_f32), offset);
        Self {
            image,
            tile: field(&texture["extras"]["tile"], None),
            gain: 1.0,
            wrap: ["wrapS", "wrapT"].map(|key| wrap(key).unwrap_or(Wrap::Repeat)),
            is_pixelated: sampler["magFilter"] == NEAREST,
            channel: field(&moved["texCoord"], field(&info["texCoord"], 0)),
            transform: if transform.is_finite() { transform } else { Affine2::IDENTITY },
        }
    }
}

impl Material {
    /// `texture` loads what the material has for a slot.
    pub fn read(json: &Value, mut texture: impl FnMut(Slot, &Value) -> Option<Texture>) -> Self {
        let (pbr, extensions) = (&json["pbrMetallicRoughness"], &json["extensions"]);
        let colour = field(&pbr["baseColorFactor"], Vec4::ONE).clamp(Vec4::ZERO, Vec4::ONE);
        let alpha = match json["alphaMode"].as_str() {
            Some("MASK") => Alpha::Mask(field(&json["alphaCutoff"], 0.5_f32).clamp(0.0, 2.0)),
            Some("BLEND") => Alpha::Blend,
            _ => Alpha::Opaque,
        };
        let strength = field(&extensions[EMISSIVE_STRENGTH]["emissiveStrength"], 1.0_f32).clamp(0.0, BRIGHTEST);
        let coat = &extensions[CLEAR_COAT];
        let mut material = Self {
            colour: colour.truncate(),
            opacity: if alpha == Alpha::Opaque { 1.0 } else { colour.w },
            alpha,
            roughness: share(&pbr["roughnessFactor"], 1.0),
            metallic: share(&pbr["metallicFactor"], 1.0),
            emissive: field(&json["emissiveFactor"], Vec3::ZERO).clamp(Vec3::ZERO, Vec3::ONE) * strength,
            transmission: share(&extensions[TRANSMISSION]["transmissionFactor"], 0.0),
            clear_coat: coat.is_object().then(|| ClearCoat {
                amount: share(&coat["clearcoatFactor"], 0.0),
                roughness: share(&coat["clearcoatRoughnessFactor"], 0.0),
            }),
            maps: Default::default(),
            double_sided: field(&json["doubleSided"], false),
        };
        for (slot, info) in Slot::ALL.map(|slot| (slot, slot.within(json))).into_iter().filter(|it| it.1.is_object()) {
            let gain = slot.strength().map_or(1.0, |key| field(&info[key], 1.0_f32).clamp(-BRIGHTEST, BRIGHTEST));
            match (texture(slot, info), slot) {
                (Some(map), Slot::Occlusion) => {
                    _ = material.maps.insert(slot, Texture { gain: gain.clamp(0.0, 1.0), ..map })
                }
                (Some(map), _) => _ = material.maps.insert(slot, Texture { gain, ..map }),
                // A factor that was meant to scale a map would turn the whole surface to metal, light or glass.
                (None, Slot::MetallicRoughness) => material.metallic = 0.0,
                (None, Slot::Emissive) => material.emissive = Vec3::ZERO,
                (None, Slot::Transmission) => material.transmission = 0.0,
                (None, _) => {}
            }
        }
        // What would glow at night in a level is lit like the rest, with the fallback that the extension recommends.
        if extensions["KHR_materials_unlit"].is_object() {
            (material.metallic, material.roughness) = (0.0, 0.9);
        }
        material
    }
}
