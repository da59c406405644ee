//! Restates `KHR_materials_pbrSpecularGlossiness`, which older downloads have, as metallic-roughness.
//!
//! The method is that of the converter which Khronos published with the extension.

use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};
use paddock_gltf::{Alpha, Material, Slot, Texture};
use serde::Deserialize;
use serde_json::Value;

use crate::colour::{encoded, linear};
use crate::picture;

/// What a dielectric reflects, head on.
const DIELECTRIC: f32 = 0.04;

pub(super) struct Older {
    /// With the alpha.
    diffuse: (Vec4, Option<Texture>),
    /// With the glossiness.
    specular: (Vec4, Option<Texture>),
}

/// The base colour and the metalness that look the same.
fn solve(diffuse: Vec3, specular: Vec3) -> (Vec3, f32) {
    let brightness = |colour: Vec3| (colour * colour).dot(Vec3::new(0.299, 0.587, 0.114)).sqrt();
    let (matte, shine) = (diffuse * (1.0 - specular.max_element()) / (1.0 - DIELECTRIC), brightness(specular));
    // A full specular under a coloured diffuse is a factor that was left at its default, and not white chrome.
    if shine <= DIELECTRIC || specular.min_element() >= 0.999 && diffuse.max_element() > 0.01 {
        return (diffuse, 0.0);
    }
    let b = brightness(matte) + shine - 2.0 * DIELECTRIC;
    let root = (b * b - 4.0 * DIELECTRIC * (DIELECTRIC - shine)).max(0.0).sqrt();
    let metallic = ((root - b) / (2.0 * DIELECTRIC)).clamp(0.0, 1.0);
    let as_metal = (specular - DIELECTRIC * (1.0 - metallic)) / metallic.max(1e-6);
    let colour = (matte / (1.0 - metallic).max(1e-6)).lerp(as_metal, metallic * metallic);
    (colour.clamp(Vec3::ZERO, Vec3::ONE), metallic)
}

impl Older {
    pub(super) fn read(material: &Value, mut texture: impl FnMut(Slot, &Value) -> Option<Texture>) -> Option<Self> {
        let old = material["extensions"].get("KHR_materials_pbrSpecularGlossiness")?;
        let mut map = |slot: Slot, key: &str| texture(slot, old.get(key)?);
        let diffuse = Vec4::deserialize(&old["diffuseFactor"]).unwrap_or(Vec4::ONE);
        let gloss = f32::deserialize(&old["glossinessFactor"]).unwrap_or(1.0);
        let specular = Vec3::deserialize(&old["specularFactor"]).unwrap_or(Vec3::ONE).extend(gloss);
        let [diffuse, specular] = [diffuse, specular].map(|factor| factor.clamp(Vec4::ZERO, Vec4::ONE));
        Some(Self {
            diffuse: (diffuse, map(Slot::Colour, "diffuseTexture")),
            specular: (specular, map(Slot::MetallicRoughness, "specularGlossinessTexture")),
        })
    }

    pub(super) fn restate(self, material: &mut Material) {
        let Self { diffuse: (diffuse, colours), specular: (specular, shines) } = self;
        material.maps.retain(|slot, _| !matches!(slot, Slot::Colour | Slot::MetallicRoughness));
        material.opacity = if material.alpha == Alpha::Opaque { 1.0 } else { diffuse.w };
        let is_aligned = |a: &Texture, b: &Texture| (a.channel, a.transform) == (b.channel, b.transform);
        let shines = shines.filter(|shines| colours.as_ref().is_none_or(|colours| is_aligned(colours, shines)));
        (material.colour, material.metallic) = solve(diffuse.truncate(), specular.truncate());
        material.roughness = 1.0 - specular.w;
        let Some(like) = colours.as_ref().or(shines.as_ref()) else { return };
        if shines.is_none() && material.metallic == 0.0 {
            material.maps.insert(Slot::Colour, like.clone());
            return;
        }

        let images = [&colours, &shines].map(|map| picture::decode(&map.as_ref()?.image).ok());
        let sizes = images.iter().flatten().map(RgbaImage::dimensions);
        let (width, height) = sizes.fold((1, 1), |most, size| (most.0.max(size.0), most.1.max(size.1)));
        let light: [f32; 256] = std::array::from_fn(|byte| linear(byte as f32 / 255.0));
        let texel = |image: &Option<RgbaImage>, x: u32, y: u32| {
            let Some(image) = image else { return Vec4::ONE };
            let [red, green, blue, alpha] = image.get_pixel(x * image.width() / width, y * image.height() / height).0;
            Vec3::from([red, green, blue].map(|byte| light[usize::from(byte)])).extend(f32::from(alpha) / 255.0)
        };
        let bytes = |values: Vec4| Rgba(values.to_array().map(|value| (value * 255.0).round() as u8));
        let mut finish = RgbaImage::new(width, height);
        let base = RgbaImage::from_fn(width, height, |x, y| {
            let (own, shine) = (texel(&images[0], x, y), specular * texel(&images[1], x, y));
            let (colour, metallic) = solve((diffuse * own).truncate(), shine.truncate());
            finish.put_pixel(x, y, bytes(Vec4::new(1.0, 1.0 - shine.w, metallic, 1.0)));
            bytes(colour.map(encoded).extend(own.w))
        });
        (material.colour, material.metallic, material.roughness) = (Vec3::ONE, 1.0, 1.0);
        for (slot, image) in [(Slot::Colour, base), (Slot::MetallicRoughness, finish)] {
            material.maps.insert(slot, Texture { image: picture::png(&image), ..like.clone() });
        }
    }
}
