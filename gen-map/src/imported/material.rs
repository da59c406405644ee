use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::Info;
use paddock_pipeline::scene::{Material, Texture};
use serde::Deserialize;
use serde_json::json;

use super::source::Source;
use crate::palette::{picture, srgb};

/// Which of a primitive's sets of UVs its colour texture reads, and how they are moved first.
pub(super) struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

/// What is left of a surface that transmits all light, since the renderer blends and does not refract.
const GLASS_OPACITY: f32 = 0.3;

/// Restates a specular-glossiness material, which older Sketchfab downloads have, as a metallic-roughness one.
pub(super) fn modernise(material: &mut gltf::json::Material) {
    let extensions = material.extensions.as_ref();
    let Some(old) = extensions.and_then(|all| all.others.get("KHR_materials_pbrSpecularGlossiness")) else { return };
    // A texture holds the glossiness where there is one, and the factor is then left at 1.
    let is_mapped = old.get("specularGlossinessTexture").is_some();
    let gloss = old["glossinessFactor"].as_f64().unwrap_or(1.0) * if is_mapped { 0.5 } else { 1.0 };
    let restated = json!({
        "baseColorFactor": old.get("diffuseFactor").unwrap_or(&json!([1, 1, 1, 1])),
        "baseColorTexture": old["diffuseTexture"],
        "metallicFactor": 0,
        "roughnessFactor": 1.0 - gloss,
    });
    if let Ok(restated) = serde_json::from_value(restated) {
        material.pbr_metallic_roughness = restated;
    }
}

/// Only the colour texture is kept. Those for metal, roughness and glow count by their averages.
pub(super) fn convert(source: &Source, material: &gltf::Material) -> Result<Material, String> {
    let pbr = material.pbr_metallic_roughness();
    let load = |info: Info| {
        let image = info.texture().source();
        let bytes = source.image(&image)?;
        let pixels = picture::decode(&bytes).map_err(|cause| format!("image {}: {cause}", image.index()))?;
        Ok::<_, String>((bytes, pixels))
    };
    let average = |info: Option<Info>, decode: fn([u8; 3]) -> Vec3| {
        let Some((_, pixels)) = info.map(load).transpose()? else { return Ok::<_, String>(Vec3::ONE) };
        let small = image::imageops::thumbnail(&pixels, 32, 32);
        Ok(small.pixels().map(|pixel| decode([pixel[0], pixel[1], pixel[2]])).sum::<Vec3>() / (32.0 * 32.0))
    };
    let finish = average(pbr.metallic_roughness_texture(), |texel| Vec3::from(texel.map(f32::from)) / 255.0)?;
    let glow = average(material.emissive_texture(), srgb::from_bytes)?;
    let factor = |extension, key: &str| material.extension_value(extension)?.get(key)?.as_f64();
    let strength = factor("KHR_materials_emissive_strength", "emissiveStrength").unwrap_or(1.0);
    let transmission = factor("KHR_materials_transmission", "transmissionFactor").unwrap_or(0.0).clamp(0.0, 1.0);
    let solidity = 1.0 - transmission as f32 * (1.0 - GLASS_OPACITY);
    let texture = pbr.base_color_texture().map(load).transpose()?.map(|(bytes, pixels)| Texture {
        image: picture::for_gltf(&bytes),
        // The file's own UVs, which may repeat.
        tile: Some(1.0),
        gain: 1.0,
        cutout: material.alpha_mode() != AlphaMode::Opaque && picture::has_holes(&pixels),
    });
    let colour = Vec4::from(pbr.base_color_factor()).clamp(Vec4::ZERO, Vec4::ONE);
    Ok(Material {
        colour: colour.truncate(),
        opacity: if material.alpha_mode() == AlphaMode::Blend { colour.w.min(solidity) } else { solidity },
        roughness: (pbr.roughness_factor() * finish.y).clamp(0.0, 1.0),
        // glTF's default material is all metal, which nobody who left materials out meant.
        metallic: material.index().map_or(0.0, |_| (pbr.metallic_factor() * finish.z).clamp(0.0, 1.0)),
        emissive: (Vec3::from(material.emissive_factor()) * glow * strength as f32).clamp(Vec3::ZERO, Vec3::splat(1e3)),
        texture,
        double_sided: material.double_sided(),
    })
}

pub(super) fn mapping(material: &gltf::Material) -> Option<Mapping> {
    #[derive(Default, Deserialize)]
    #[serde(default, rename_all = "camelCase")]
    struct Transform {
        offset: Vec2,
        rotation: f32,
        scale: Option<Vec2>,
        tex_coord: Option<u32>,
    }
    let info = material.pbr_metallic_roughness().base_color_texture()?;
    let extension = info.extension_value("KHR_texture_transform");
    let moved = extension.and_then(|value| Transform::deserialize(value).ok()).unwrap_or_default();
    // The extension turns anticlockwise as seen on an image, whose V runs down.
    let transform =
        Affine2::from_scale_angle_translation(moved.scale.unwrap_or(Vec2::ONE), -moved.rotation, moved.offset);
    Some(Mapping { set: moved.tex_coord.unwrap_or(info.tex_coord()), transform })
}
