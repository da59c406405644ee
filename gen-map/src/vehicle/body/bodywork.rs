//! Takes the painted panels out of a model whose glass, lamps and paint are all one textured material.

use glam::{Vec2, Vec3};
use paddock_pipeline::picture;
use paddock_pipeline::scene::{Geometry, Material, Mesh, Primitive, Slot};

use super::materials::PREFIX;
use crate::model::Draft;
use crate::palette::srgb;

/// How near a face's colour must be, with each channel's root running from 0 to 1. It spans one colour's shading, and
/// does not reach the next hue.
const NEAR: f32 = 0.25;
/// The roughness of car paint.
const GLOSS: f32 = 0.3;

/// What the panels wear.
pub(super) fn material_name() -> String {
    format!("{PREFIX}paint")
}

/// Moves the faces of `mesh` that are near the linear `colour` to a plain material of that colour. Says whether any were.
pub(super) fn split(mesh: &mut Mesh, colour: Vec3, draft: &mut Draft) -> bool {
    let (mut panels, mut finish) = (Geometry::default(), None);
    for Primitive { material, geometry } in &mut mesh.primitives {
        let Some(material) = draft.materials.0.get(material).filter(|it| !it.is_glass()) else { continue };
        let texels = material.texture().and_then(|texture| picture::decode(&texture.image).ok());
        let is_near = |corners: &[u32; 3]| {
            let uv = corners.iter().filter_map(|at| geometry.uvs.get(*at as usize)).sum::<Vec2>() / 3.0;
            let texel = texels.as_ref().map_or(Vec3::ONE, |texels| {
                let size = glam::UVec2::from(texels.dimensions());
                let at = (uv.fract_gl() * size.as_vec2()).as_uvec2().min(size - 1);
                let [red, green, blue, _] = texels.get_pixel(at.x, at.y).0;
                srgb::from_bytes([red, green, blue])
            });
            let tint = geometry.colours.get(corners[0] as usize).map_or(Vec3::ONE, |tint| tint.truncate());
            // The root is near enough to how the eye spaces colours.
            (texel * tint * material.colour).map(f32::sqrt).distance(colour.map(f32::sqrt)) < NEAR
        };
        let (painted, rest): (Vec<_>, Vec<_>) = geometry.triangles.iter().copied().partition(is_near);
        if !painted.is_empty() {
            finish.get_or_insert_with(|| plain(material, colour));
            let (positions, normals) = (geometry.positions.clone(), geometry.normals.clone());
            panels.append(&Geometry { positions, normals, triangles: painted, ..Geometry::default() });
            geometry.triangles = rest;
        }
    }
    let Some(finish) = finish else { return false };
    mesh.primitives.retain(|primitive| !primitive.geometry.triangles.is_empty());
    mesh.add(&material_name(), &panels);
    draft.materials.0.entry(material_name()).or_insert(finish);
    true
}

/// With no maps, and so without the factors that only scaled them.
fn plain(material: &Material, colour: Vec3) -> Material {
    let own = Material {
        colour,
        double_sided: material.double_sided,
        clear_coat: material.clear_coat,
        ..Material::default()
    };
    match material.maps.contains_key(&Slot::MetallicRoughness) {
        true => Material { roughness: GLOSS, ..own },
        false => Material { roughness: material.roughness, metallic: material.metallic, ..own },
    }
}
