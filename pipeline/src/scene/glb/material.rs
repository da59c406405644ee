use gltf_json::Index;
use image::{Rgba, RgbaImage};
use serde_json::json;

use super::{GlbBuilder, Profile};
use crate::picture;
use crate::scene::{Alpha, Material, Scene, Slot, Texture};

/// With its transmission as alpha, for Godot, which would draw it solid.
fn blended(mut material: Material) -> Material {
    let mask = material.maps.remove(&Slot::Transmission);
    let decoded = |map: &Texture| picture::decode(&map.image).ok();
    let like = material.texture().or(mask.as_ref()).cloned();
    let is_aligned =
        |mask: &Texture| like.iter().all(|it| (it.channel, it.transform) == (mask.channel, mask.transform));
    match (mask.filter(is_aligned).as_ref().and_then(decoded), like) {
        (Some(mask), Some(like)) => {
            let white = || RgbaImage::from_pixel(1, 1, Rgba([u8::MAX; 4]));
            let colours = material.texture().and_then(decoded).unwrap_or_else(white);
            let (width, height) = (mask.width().max(colours.width()), mask.height().max(colours.height()));
            let image = RgbaImage::from_fn(width, height, |x, y| {
                let [mut texel, share] =
                    [&colours, &mask].map(|it| *it.get_pixel(x * it.width() / width, y * it.height() / height));
                let own = if material.alpha == Alpha::Opaque { u8::MAX } else { texel[3] };
                texel[3] = (f32::from(own) * material.solidity(f32::from(share[0]) / 255.0)).round() as u8;
                texel
            });
            material.maps.insert(Slot::Colour, Texture { image: picture::png(&image), ..like });
        }
        _ => material.opacity *= material.solidity(1.0),
    }
    Material { alpha: Alpha::Blend, transmission: 0.0, ..material }
}

impl GlbBuilder {
    /// One of `scene`'s materials, added when it is first asked for.
    pub(super) fn scene_material(&mut self, scene: &Scene, name: &str) -> Index<gltf_json::Material> {
        if let Some(index) = self.materials.materials.iter().position(|json| json["name"] == name) {
            return Index::new(index as u32);
        }
        let mut material = scene.materials.get(name).cloned().unwrap_or_default();
        if self.profile == Profile::Godot && material.transmission > 0.0 {
            material = blended(material);
        }
        let mut writer = std::mem::take(&mut self.materials);
        let index = writer.add(name, &material, |image| self.view(image, None, None).value());
        if self.profile == Profile::Godot {
            // Godot imports `extras`, as it does not `KHR_materials_clearcoat`.
            writer.materials[index]["extras"] = json!({ "clearcoat": material.coat().amount });
        }
        self.materials = writer;
        Index::new(index as u32)
    }
}
