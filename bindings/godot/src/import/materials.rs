//! What Paddock's own renderer does for every material, and glTF cannot say.

use godot::classes::base_material_3d::{
    DiffuseMode, DistanceFadeMode, Feature, TextureFilter, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, GltfState, ImageTexture, Material};
use godot::prelude::*;
use paddock_formats::palette::clear_coat;

const COAT_ROUGHNESS: f32 = 0.09;
/// Metres over which glass gains its tint. Within reach it is seen from a cabin, where the eye has got used to that.
const CLEAR_GLASS: [f32; 2] = [0.3, 2.2];

/// The file's materials, in its order.
pub(super) fn finished(state: &Gd<GltfState>) -> Vec<Gd<Material>> {
    let all: Vec<_> = state.get_materials().iter_shared().collect();
    for mut material in all.iter().filter_map(|it| it.clone().try_cast::<BaseMaterial3D>().ok()) {
        let is_glass = !matches!(material.get_transparency(), Transparency::DISABLED | Transparency::ALPHA_SCISSOR);
        let coat = if is_glass { 0.0 } else { clear_coat(material.get_roughness()) };
        // With Godot's usual diffuse and sheen, tarmac that is seen at a slant looks dusty.
        let sheen = 0.5 - 0.3 * material.get_roughness() + 0.5 * coat;
        material.set_diffuse_mode(DiffuseMode::LAMBERT);
        material.set_specular(if is_glass { 1.0 } else { sheen });
        if coat > 0.0 {
            material.set_feature(Feature::CLEARCOAT, true);
            // Godot's coat mirrors only a little, so what is under it is polished too.
            let roughness = material.get_roughness();
            material.set_roughness(roughness * (1.0 - 0.65 * coat));
            material.set_clearcoat(coat);
            material.set_clearcoat_roughness(COAT_ROUGHNESS);
        }
        if is_glass {
            // Godot's choice, with a depth pre-pass, is for leaves.
            material.set_transparency(Transparency::ALPHA);
            material.set_distance_fade(DistanceFadeMode::PIXEL_ALPHA);
            material.set_distance_fade_min_distance(CLEAR_GLASS[0]);
            material.set_distance_fade_max_distance(CLEAR_GLASS[1]);
        }
        material.set_texture_filter(TextureFilter::LINEAR_WITH_MIPMAPS_ANISOTROPIC);
        let texture = material.get_texture(TextureParam::ALBEDO).and_then(|it| it.try_cast::<ImageTexture>().ok());
        if let Some((mut image, mut texture)) = texture.and_then(|it| Some((it.get_image()?, it)))
            && !image.has_mipmaps()
        {
            image.generate_mipmaps();
            texture.set_image(&image);
        }
    }
    all
}
