use gltf_json::image::MimeType;
use gltf_json::material::{AlphaMode, EmissiveFactor, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor};
use gltf_json::texture::{Info, MagFilter, MinFilter, Sampler, WrappingMode};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Image, Index};
use paddock_formats::palette::clear_coat;
use serde_json::json;

use super::{GlbBuilder, extras};
use crate::scene::{Material, Scene, Texture};

const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";

/// The colour, roughness, metalness and glow.
pub(super) fn set_finish(written: &mut gltf_json::Material, material: &Material) {
    let pbr = &mut written.pbr_metallic_roughness;
    pbr.base_color_factor = PbrBaseColorFactor(material.base_colour().extend(material.opacity).to_array());
    (pbr.metallic_factor, pbr.roughness_factor) =
        (StrengthFactor(material.metallic), StrengthFactor(material.roughness));
    let strength = material.emissive.max_element().max(1.0);
    written.emissive_factor = EmissiveFactor((material.emissive / strength).to_array());
    written.extensions = (strength > 1.0).then(|| {
        let mut extensions = gltf_json::extensions::material::Material::default();
        extensions.others.insert(EMISSIVE_STRENGTH.to_owned(), json!({ "emissiveStrength": strength }));
        extensions
    });
    if written.extras.is_some() {
        mark_clear_coat(written);
    }
}

/// In `extras`, which Godot imports, as it does not `KHR_materials_clearcoat`.
pub(super) fn mark_clear_coat(material: &mut gltf_json::Material) {
    let is_opaque = material.alpha_mode != Valid(AlphaMode::Blend);
    let coat = clear_coat(material.pbr_metallic_roughness.roughness_factor.0) * f32::from(is_opaque);
    material.extras = extras(&json!({ "clearcoat": coat }));
}

impl GlbBuilder {
    /// Adds a material with its texture.
    fn material(&mut self, name: &str, material: &Material) -> Index<gltf_json::Material> {
        let texture = material.texture.as_ref();
        let alpha_mode = match texture {
            _ if material.opacity < 1.0 => AlphaMode::Blend,
            Some(Texture { cutout: true, .. }) => AlphaMode::Mask,
            _ => AlphaMode::Opaque,
        };
        let base_color_texture = texture.map(|texture| Info {
            index: self.texture(name, texture),
            tex_coord: 0,
            extensions: None,
            extras: None,
        });
        let mut written = gltf_json::Material {
            name: Some(name.to_owned()),
            alpha_mode: Valid(alpha_mode),
            double_sided: material.double_sided,
            pbr_metallic_roughness: PbrMetallicRoughness { base_color_texture, ..PbrMetallicRoughness::default() },
            ..gltf_json::Material::default()
        };
        set_finish(&mut written, material);
        if written.extensions.is_some() {
            self.use_extension(EMISSIVE_STRENGTH);
        }
        self.root.push(written)
    }

    /// One of `scene`'s materials, added when it is first asked for.
    pub(super) fn scene_material(&mut self, scene: &Scene, name: &str) -> Index<gltf_json::Material> {
        match self.root.materials.iter().position(|material| material.name.as_deref() == Some(name)) {
            Some(index) => Index::new(index as u32),
            None => self.material(name, scene.materials.get(name).unwrap_or(&Material::default())),
        }
    }

    fn texture(&mut self, name: &str, texture: &Texture) -> Index<gltf_json::Texture> {
        let repeats = texture.tile.is_some();
        if let Some(stored) = self.textures.iter().find(|stored| stored.0 == texture.image && stored.1 == repeats) {
            return stored.2;
        }
        let mime = if texture.image.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
        let buffer_view = Some(self.view(&texture.image, None, None));
        let source = self.root.push(Image {
            buffer_view,
            mime_type: Some(MimeType(mime.to_owned())),
            name: Some(name.to_owned()),
            uri: None,
            extensions: None,
            extras: None,
        });
        let wrap = Valid(if repeats { WrappingMode::Repeat } else { WrappingMode::ClampToEdge });
        let sampler = Some(self.root.push(Sampler {
            mag_filter: Some(Valid(MagFilter::Linear)),
            min_filter: Some(Valid(MinFilter::LinearMipmapLinear)),
            wrap_s: wrap,
            wrap_t: wrap,
            ..Sampler::default()
        }));
        let index = self.root.push(gltf_json::Texture { name: None, sampler, source, extensions: None, extras: None });
        self.textures.push((texture.image.clone(), repeats, index));
        index
    }
}
