//! A material as the shaders read it.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec3};
use paddock_gltf::{Alpha, Material, Slot, Texture, Wrap};

use super::{Coverage, Shading};

/// All but the clear coat's own normal map, since the coat is drawn smooth.
pub(super) const MAPS: usize = Slot::ClearCoatNormal as usize;
/// Texels of a blended material that are at least this opaque are drawn as solid.
const SOLID: f32 = 0.98;

/// `Finish` in `material.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Finish {
    emission: Vec3,
    /// The alpha under which a cut-out has a hole, and from which a blended part has one. Past 1 it has none.
    cutoff: f32,
    roughness: f32,
    metallic: f32,
    coat: f32,
    coat_roughness: f32,
    /// What a texel of 1 in its transmission map takes from its opacity.
    transmission: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    /// 1 if its texture's alpha counts.
    has_alpha: f32,
    maps: [Map; MAPS],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Map {
    /// The two rows of its UV transform.
    u: Vec3,
    layer: u32,
    v: Vec3,
    /// Zero if there is no such map. The bits are named in `material.wgsl`.
    flags: u32,
}

impl Map {
    fn of(texture: &Texture, layer: u32) -> Self {
        let [u, v] = texture.wrap;
        let bits = [
            true,
            texture.tile.is_some(),
            u != Wrap::Repeat,
            v != Wrap::Repeat,
            u == Wrap::Mirror,
            v == Wrap::Mirror,
            texture.channel == 1,
            texture.is_pixelated,
        ];
        let [a, b, c, d, x, y] = texture.transform.to_cols_array();
        let flags = (0..).zip(bits).map(|(bit, is_set)| u32::from(is_set) << bit).sum();
        Self { u: Vec3::new(a, c, x), layer, v: Vec3::new(b, d, y), flags }
    }
}

/// Whether some of a blended material may be solid, as a body is that shares a texture with its windows.
fn is_partly_solid(material: &Material) -> bool {
    material.is_blended() && !material.is_glass()
}

impl Finish {
    /// `layer` gives a map's place in its page.
    pub(crate) fn of(material: &Material, layer: impl Fn(Slot) -> Option<u32>) -> Self {
        let map = |slot: Slot| material.maps.get(&slot).and_then(|map| Some(Map::of(map, layer(slot)?)));
        let gain = |slot: Slot| material.maps.get(&slot).map_or(1.0, |map| map.gain);
        Self {
            emission: material.emissive,
            cutoff: match material.alpha {
                _ if is_partly_solid(material) => SOLID,
                Alpha::Mask(cutoff) if !material.is_blended() => cutoff,
                _ if material.is_blended() => 2.0,
                _ => 0.0,
            },
            roughness: material.roughness,
            metallic: material.metallic,
            coat: material.coat().amount,
            coat_roughness: material.coat().roughness,
            transmission: 1.0 - material.solidity(1.0),
            normal_scale: gain(Slot::Normal),
            occlusion_strength: gain(Slot::Occlusion),
            has_alpha: f32::from(material.alpha != Alpha::Opaque),
            maps: std::array::from_fn(|at| map(Slot::ALL[at]).unwrap_or_else(Map::zeroed)),
        }
    }
}

/// The calls that draw `material`, whose textures are on `page`.
pub(super) fn shadings(material: &Material, page: usize) -> [Option<Shading>; 2] {
    let is_plain = |(slot, map): (&Slot, &Texture)| {
        *slot == Slot::Colour
            && !map.is_pixelated
            && !map.wrap.contains(&Wrap::Mirror)
            && map.transform == Affine2::IDENTITY
    };
    let is_mapped = !material.maps.iter().all(is_plain) || material.transmission > 0.0 || is_partly_solid(material);
    let cutout = Shading { coverage: Coverage::Cutout, is_mapped: true, page };
    let first = match material.alpha {
        _ if material.is_blended() => Shading { coverage: Coverage::Blended, is_mapped, page },
        Alpha::Mask(_) => cutout,
        _ => Shading { coverage: Coverage::Solid, is_mapped, page },
    };
    [Some(first), is_partly_solid(material).then_some(cutout)]
}
