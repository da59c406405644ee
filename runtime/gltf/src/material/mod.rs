//! glTF's metallic-roughness material, with the extensions that Paddock carries from a user's file to every host.

mod read;
mod write;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, Vec3};
use serde::{Deserialize, Serialize};

pub use write::MaterialWriter;

/// Colours are linear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub colour: Vec3,
    /// It counts unless `alpha` is [`Alpha::Opaque`].
    pub opacity: f32,
    pub alpha: Alpha,
    pub roughness: f32,
    pub metallic: f32,
    /// May exceed 1.
    pub emissive: Vec3,
    /// The share of the light that passes through, as in glass.
    pub transmission: f32,
    /// With none, Paddock's own hosts coat whatever is glossy.
    pub clear_coat: Option<ClearCoat>,
    /// Each multiplies its factor.
    pub maps: BTreeMap<Slot, Texture>,
    pub double_sided: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Alpha {
    Opaque,
    /// There is a hole wherever the alpha is under this cut-off.
    Mask(f32),
    Blend,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClearCoat {
    pub amount: f32,
    pub roughness: f32,
}

/// What a texture is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Slot {
    Colour,
    Emissive,
    Normal,
    MetallicRoughness,
    Occlusion,
    Transmission,
    ClearCoat,
    ClearCoatRoughness,
    ClearCoatNormal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Texture {
    /// A PNG or JPEG file.
    #[serde(with = "paddock_formats::bulk::raw")]
    pub image: Arc<[u8]>,
    /// The side of one repeat in metres, for a pattern on generated geometry. A picture has UVs of its own.
    pub tile: Option<f32>,
    /// Multiplies the material's colour, to give back the light that a grain takes. In a normal or an occlusion map it
    /// is the strength.
    pub gain: f32,
    /// Along U and V.
    pub wrap: [Wrap; 2],
    /// Whether texels are drawn as squares.
    pub is_pixelated: bool,
    /// Which set of UVs it reads, and how they are moved first.
    pub channel: u32,
    pub transform: Affine2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wrap {
    Repeat = 10497,
    Clamp = 33071,
    Mirror = 33648,
}

/// For each of a [`Geometry`](crate::Geometry)'s two sets of UVs, the file's set that fills it and how that is moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Channels(pub [Option<(u32, Affine2)>; 2]);

const TRANSFORM: &str = "KHR_texture_transform";
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const TRANSMISSION: &str = "KHR_materials_transmission";
const CLEAR_COAT: &str = "KHR_materials_clearcoat";

/// The media type of an image that glTF or one of its extensions allows.
pub fn media_type(bytes: &[u8]) -> Option<&'static str> {
    let signatures: [(usize, &[u8], _); 5] = [
        (0, b"\x89PNG", "image/png"),
        (0, b"\xff\xd8\xff", "image/jpeg"),
        (8, b"WEBP", "image/webp"),
        (1, b"KTX 20", "image/ktx2"),
        (4, b"ftypavif", "image/avif"),
    ];
    let has = |at: usize, signature| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
    signatures.into_iter().find(|(at, signature, _)| has(*at, signature)).map(|(_, _, name)| name)
}

impl Slot {
    pub const ALL: [Self; 9] = [
        Self::Colour,
        Self::Emissive,
        Self::Normal,
        Self::MetallicRoughness,
        Self::Occlusion,
        Self::Transmission,
        Self::ClearCoat,
        Self::ClearCoatRoughness,
        Self::ClearCoatNormal,
    ];

    pub fn name(self) -> &'static str {
        const NAMES: [&str; Slot::ALL.len()] = [
            "colour",
            "emissive",
            "normal",
            "metallic-roughness",
            "occlusion",
            "transmission",
            "clear coat",
            "clear coat roughness",
            "clear coat normal",
        ];
        NAMES[self as usize]
    }

    /// The keys that lead to it in a material's JSON.
    fn path(self) -> &'static [&'static str] {
        match self {
            Self::Colour => &["pbrMetallicRoughness", "baseColorTexture"],
            Self::Emissive => &["emissiveTexture"],
            Self::Normal => &["normalTexture"],
            Self::MetallicRoughness => &["pbrMetallicRoughness", "metallicRoughnessTexture"],
            Self::Occlusion => &["occlusionTexture"],
            Self::Transmission => &["extensions", TRANSMISSION, "transmissionTexture"],
            Self::ClearCoat => &["extensions", CLEAR_COAT, "clearcoatTexture"],
            Self::ClearCoatRoughness => &["extensions", CLEAR_COAT, "clearcoatRoughnessTexture"],
            Self::ClearCoatNormal => &["extensions", CLEAR_COAT, "clearcoatNormalTexture"],
        }
    }

    /// The key of its [`Texture::gain`], if it has one.
    fn strength(self) -> Option<&'static str> {
        match self {
            Self::Normal | Self::ClearCoatNormal => Some("scale"),
            Self::Occlusion => Some("strength"),
            _ => None,
        }
    }

    /// What a material's JSON has for it, or null.
    pub fn within(self, material: &serde_json::Value) -> &serde_json::Value {
        self.path().iter().fold(material, |value, key| &value[key])
    }

    /// Whether its texels are sRGB colours, and not plain numbers.
    pub fn is_colour(self) -> bool {
        self <= Self::Emissive
    }
}

impl Texture {
    /// A picture on the first channel, which repeats.
    pub fn new(image: Arc<[u8]>) -> Self {
        let (wrap, transform) = ([Wrap::Repeat; 2], Affine2::IDENTITY);
        Self { image, tile: None, gain: 1.0, wrap, is_pixelated: false, channel: 0, transform }
    }
}

impl Material {
    /// What is left of a surface that transmits all light, in a host that blends and does not refract.
    pub const GLASS_OPACITY: f32 = 0.3;

    pub fn texture(&self) -> Option<&Texture> {
        self.maps.get(&Slot::Colour)
    }

    /// What multiplies the texture: the colour, with the texture's gain.
    pub fn base_colour(&self) -> Vec3 {
        // A factor may not pass 1, and clipping one channel would change the hue.
        let gain = self.texture().map_or(1.0, |texture| texture.gain).min(self.colour.max_element().recip());
        (self.colour * gain).clamp(Vec3::ZERO, Vec3::ONE)
    }

    /// Under 1 it is blended, and at 1 it is no longer.
    pub fn set_opacity(&mut self, opacity: f32) {
        (self.opacity, self.transmission) = (opacity, 0.0);
        self.maps.remove(&Slot::Transmission);
        self.alpha = match self.alpha {
            _ if opacity < 1.0 => Alpha::Blend,
            Alpha::Blend => Alpha::Opaque,
            other => other,
        };
    }

    /// Whether any of it may be seen through without being cut away.
    pub fn is_blended(&self) -> bool {
        self.alpha == Alpha::Blend || self.transmission > 0.0
    }

    /// Whether all of it is seen through, whatever its textures say.
    pub fn is_glass(&self) -> bool {
        self.alpha == Alpha::Blend && self.opacity < 1.0
            || self.transmission > 0.0 && !self.maps.contains_key(&Slot::Transmission)
    }

    /// How opaque its transmission leaves it in a host that blends, where its transmission map has this `texel`.
    pub fn solidity(&self, texel: f32) -> f32 {
        1.0 - self.transmission * texel * (1.0 - Self::GLASS_OPACITY)
    }

    /// Its own clear coat, or the one that its gloss earns it.
    pub fn coat(&self) -> ClearCoat {
        let is_plain = !self.is_blended() && !self.maps.contains_key(&Slot::MetallicRoughness);
        let amount = paddock_formats::palette::clear_coat(self.roughness) * f32::from(is_plain);
        self.clear_coat.unwrap_or(ClearCoat { amount, roughness: 0.09 })
    }

    /// Moves its maps to the first two channels, with the colour's on the first, and takes out those that need a third.
    /// Where it can, a transform goes into the UVs, since many engines apply only the colour's.
    pub fn pack_channels(&mut self) -> Channels {
        let mut sets: Vec<u32> = Vec::new();
        self.maps.retain(|_, map| {
            if !sets.contains(&map.channel) && sets.len() < 2 {
                sets.push(map.channel);
            }
            sets.contains(&map.channel)
        });
        let mut channels = Channels::default();
        for (channel, &set) in channels.0.iter_mut().zip(&sets) {
            let mut transforms = self.maps.values().filter(|map| map.channel == set).map(|map| map.transform);
            let first = transforms.next().unwrap_or_default();
            // Undoing a turn could leave the others with a shear, which glTF cannot state.
            let can_undo = first.matrix2.x_axis.y == 0.0 && first.matrix2.determinant().is_normal();
            let is_baked = can_undo || transforms.all(|other| other == first);
            *channel = Some((set, if is_baked { first } else { Affine2::IDENTITY }));
        }
        for map in self.maps.values_mut() {
            map.channel = u32::from(map.channel != sets[0]);
            let baked = channels.0[map.channel as usize].unwrap_or_default().1;
            map.transform = if map.transform == baked { Affine2::IDENTITY } else { map.transform * baked.inverse() };
        }
        channels
    }
}

impl Default for Material {
    /// Matte white. glTF's own default is all metal, which nobody who left materials out meant.
    fn default() -> Self {
        Self {
            colour: Vec3::ONE,
            opacity: 1.0,
            alpha: Alpha::Opaque,
            roughness: 0.8,
            metallic: 0.0,
            emissive: Vec3::ZERO,
            transmission: 0.0,
            clear_coat: None,
            maps: BTreeMap::new(),
            double_sided: false,
        }
    }
}
