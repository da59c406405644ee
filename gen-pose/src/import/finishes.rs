//! Reduces a character's materials to what the game draws: a colour with one texture, roughness and metal.

use glam::{Affine2, Vec2, Vec3, Vec4};
use serde::Deserialize;
use serde_json::Value;

use crate::document::shells::Shell;
use crate::document::{Document, image_type};
use crate::figure::{Alpha, Finish};

fn field<'a, T: Deserialize<'a>>(value: &'a Value, default: T) -> T {
    T::deserialize(value).unwrap_or(default)
}

/// The colour's factor and texture, also from the older specular-glossiness model.
fn base_colour(material: &Value) -> (&Value, &Value) {
    match (&material["pbrMetallicRoughness"], &material["extensions"]["KHR_materials_pbrSpecularGlossiness"]) {
        (pbr, Value::Null) => (&pbr["baseColorFactor"], &pbr["baseColorTexture"]),
        (_, older) => (&older["diffuseFactor"], &older["diffuseTexture"]),
    }
}

/// The index and bytes of a texture's image, if it is a PNG or a JPEG.
fn image<'a>(document: &'a Document, texture: &Value) -> Option<(u64, &'a [u8])> {
    let source = document.list("textures").get(texture["index"].as_u64()? as usize)?["source"].as_u64()?;
    let bytes =
        document.view_bytes(document.list("images").get(source as usize)?["bufferView"].as_u64()? as usize).ok()?;
    matches!(image_type(bytes)?, "image/png" | "image/jpeg").then_some((source, bytes))
}

/// A finish for each material, and their images. Texture transforms are applied to the shells.
pub(super) fn read(document: &Document, shells: &mut [Shell]) -> (Vec<Finish>, Vec<Vec<u8>>) {
    let materials = document.list("materials");
    let (mut sources, mut images) = (Vec::new(), Vec::new());
    let finishes = materials.iter().enumerate().map(|(index, material)| {
        let (pbr, (factor, texture)) = (&material["pbrMetallicRoughness"], base_colour(material));
        let image = image(document, texture).map(|(source, bytes)| {
            sources.iter().position(|&known| known == source).unwrap_or_else(|| {
                sources.push(source);
                images.push(bytes.to_vec());
                images.len() - 1
            })
        });
        // A factor that only scales a texture which is left out would turn the whole surface to metal or light.
        let lit = material["extensions"]["KHR_materials_unlit"].is_null();
        let factors_alone = lit && pbr.is_object() && pbr["metallicRoughnessTexture"].is_null();
        let factor_or =
            |key: &str, usual: f32| if factors_alone { field(&pbr[key], 1.0_f32).clamp(0.0, 1.0) } else { usual };
        let glows = material["emissiveTexture"].is_null();
        Finish {
            name: field(&material["name"], format!("material_{index}")),
            colour: field(factor, Vec4::ONE).clamp(Vec4::ZERO, Vec4::ONE),
            image,
            roughness: factor_or("roughnessFactor", 0.8),
            metallic: factor_or("metallicFactor", 0.0),
            emissive: if glows {
                field(&material["emissiveFactor"], Vec3::ZERO).clamp(Vec3::ZERO, Vec3::ONE)
            } else {
                Vec3::ZERO
            },
            alpha: match material["alphaMode"].as_str() {
                Some("MASK") => Alpha::Mask(field(&material["alphaCutoff"], 0.5)),
                Some("BLEND") => Alpha::Blend,
                _ => Alpha::Opaque,
            },
            double_sided: field(&material["doubleSided"], false),
        }
    });
    let finishes: Vec<Finish> = finishes.collect();
    for shell in shells {
        shell.material = shell.material.filter(|&index| index < finishes.len());
        let Some(index) = shell.material.filter(|&index| finishes[index].image.is_some()) else {
            shell.uvs.clear();
            continue;
        };
        let moved = &base_colour(&materials[index]).1["extensions"]["KHR_texture_transform"];
        let (scale, offset) = (field(&moved["scale"], Vec2::ONE), field(&moved["offset"], Vec2::ZERO));
        let transform = Affine2::from_scale_angle_translation(scale, -field(&moved["rotation"], 0.0_f32), offset);
        shell.uvs.resize(shell.positions.len(), Vec2::ZERO);
        shell.uvs.iter_mut().for_each(|uv| *uv = transform.transform_point2(*uv));
    }
    (finishes, images)
}
