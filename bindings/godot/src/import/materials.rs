//! What Godot's importer leaves out of a material, and what Paddock's own renderer does for every one.

use godot::classes::base_material_3d::{
    DiffuseMode, DistanceFadeMode, Feature, Flags, TextureFilter, TextureParam, Transparency,
};
use godot::classes::image::Format;
use godot::classes::{BaseMaterial3D, GltfState, Image, ImageTexture, Material};
use godot::obj::EngineEnum;
use godot::prelude::*;
use paddock_gltf::{Alpha, Slot, Texture, media_type};

/// Metres over which glass gains its tint. Within reach it is seen from a cabin, where the eye has got used to that.
const CLEAR_GLASS: [f32; 2] = [0.3, 2.2];

/// The file's materials, in its order. `whole` are the same as Paddock reads them.
pub(super) fn finished(state: &Gd<GltfState>, whole: &[paddock_gltf::Material]) -> Vec<Gd<Material>> {
    let all: Vec<_> = state.get_materials().iter_shared().collect();
    for (material, own) in all.iter().zip(whole) {
        let Ok(mut material) = material.clone().try_cast::<BaseMaterial3D>() else { continue };
        add_coat(&mut material, own);
        add_transparency(&mut material, own);
        for (slot, flag) in [(Slot::Occlusion, Flags::AO_ON_UV2), (Slot::Emissive, Flags::EMISSION_ON_UV2)] {
            material.set_flag(flag, own.maps.get(&slot).is_some_and(|map| map.channel == 1));
        }
        material.set_texture_filter(match own.texture().is_some_and(|map| map.is_pixelated) {
            true => TextureFilter::NEAREST_WITH_MIPMAPS_ANISOTROPIC,
            false => TextureFilter::LINEAR_WITH_MIPMAPS_ANISOTROPIC,
        });
        for param in TextureParam::values() {
            let texture = material.get_texture(*param).and_then(|it| it.try_cast::<ImageTexture>().ok());
            if let Some((mut image, mut texture)) = texture.and_then(|it| Some((it.get_image()?, it)))
                && !image.has_mipmaps()
            {
                image.generate_mipmaps();
                texture.set_image(&image);
            }
        }
    }
    all
}

fn add_coat(material: &mut Gd<BaseMaterial3D>, own: &paddock_gltf::Material) {
    let coat = own.coat();
    // With Godot's usual diffuse and sheen, tarmac that is seen at a slant looks dusty.
    let sheen = 0.5 - 0.3 * own.roughness + 0.5 * coat.amount;
    material.set_diffuse_mode(DiffuseMode::LAMBERT);
    material.set_specular(if own.is_glass() { 1.0 } else { sheen });
    if coat.amount > 0.0 {
        material.set_feature(Feature::CLEARCOAT, true);
        // Godot's coat mirrors only a little, so what is under it is polished too.
        material.set_roughness(own.roughness * (1.0 - 0.65 * coat.amount));
        material.set_clearcoat(coat.amount);
        material.set_clearcoat_roughness(coat.roughness);
        // Godot has the amount in red and the roughness in green of one texture.
        if let Some(both) = paired(own, [Slot::ClearCoat, Slot::ClearCoatRoughness], |amount, roughness| {
            Color::from_rgb(amount.r, roughness.g, 0.0)
        }) {
            material.set_texture(TextureParam::CLEARCOAT, &both);
        }
    }
}

/// Godot has no transmission, so that becomes alpha.
fn add_transparency(material: &mut Gd<BaseMaterial3D>, own: &paddock_gltf::Material) {
    if own.maps.contains_key(&Slot::Transmission) {
        let texel = |colour: Color, share: Color| {
            colour.with_alpha(if own.alpha == Alpha::Opaque { 1.0 } else { colour.a } * own.solidity(share.r))
        };
        let blended = paired(own, [Slot::Colour, Slot::Transmission], texel);
        blended.iter().for_each(|blended| material.set_texture(TextureParam::ALBEDO, blended));
    } else {
        let colour = material.get_albedo();
        material.set_albedo(colour.with_alpha(own.opacity * own.solidity(1.0)));
    }
    if own.is_glass() {
        material.set_transparency(Transparency::ALPHA);
        material.set_distance_fade(DistanceFadeMode::PIXEL_ALPHA);
        material.set_distance_fade_min_distance(CLEAR_GLASS[0]);
        material.set_distance_fade_max_distance(CLEAR_GLASS[1]);
    } else if own.is_blended() {
        material.set_transparency(Transparency::ALPHA_DEPTH_PRE_PASS);
    }
}

/// One texture made of two maps, if the material has either. One that it lacks is white.
fn paired(
    own: &paddock_gltf::Material,
    slots: [Slot; 2],
    texel: impl Fn(Color, Color) -> Color,
) -> Option<Gd<ImageTexture>> {
    let decode = |map: &Texture| {
        let (mut image, bytes) = (Image::new_gd(), PackedByteArray::from(&map.image[..]));
        match media_type(&map.image) {
            Some("image/png") => image.load_png_from_buffer(&bytes),
            _ => image.load_jpg_from_buffer(&bytes),
        };
        (!image.is_empty()).then_some(image)
    };
    let mut images = slots.map(|slot| own.maps.get(&slot).and_then(decode));
    let size = images.iter().flatten().map(|image| image.get_size()).reduce(Vector2i::coord_max)?;
    images.iter_mut().flatten().for_each(|image| image.resize(size.x, size.y));
    let mut both = Image::create_empty(size.x, size.y, false, Format::RGBA8)?;
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        let [first, second] =
            images.each_ref().map(|image| image.as_ref().map_or(Color::WHITE, |it| it.get_pixel(x, y)));
        both.set_pixel(x, y, texel(first, second));
    }
    ImageTexture::create_from_image(&both)
}
