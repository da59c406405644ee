//! `map/NAME.json` of a palette.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::json::Header;
use crate::level::Level;
use crate::track::Track;
use crate::{Baked, Error, require};

/// It is for review: each GLB carries the materials that it needs. Colours are sRGB, as `#rrggbb`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Palette {
    /// Every colour of each imported file, in order.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub imports: IndexMap<String, Vec<Swatch>>,
    pub colours: IndexMap<String, String>,
    /// Of the materials that have none of their own.
    pub surface: Surface,
    pub materials: IndexMap<String, Finish>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Swatch {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub colour: String,
}

/// One material.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Finish {
    pub colour: String,
    pub opacity: f32,
    pub roughness: f32,
    pub metallic: f32,
    /// The light that it gives off, as a multiple of its colour.
    pub emissive: f32,
    /// The name of its grain or its image file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub texture: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub surface: Option<Surface>,
}

/// How much clear coat, from 0 to 1, an opaque material of this roughness is drawn with.
pub fn clear_coat(roughness: f32) -> f32 {
    let matte = ((roughness - 0.35) / 0.15).clamp(0.0, 1.0);
    1.0 - matte * matte * (3.0 - 2.0 * matte)
}

/// What a material is like to drive on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct Surface {
    /// Multiplies a tyre's friction. Dry tarmac is 1.
    pub grip: f32,
    /// Rolling resistance, as a share of the wheel's load.
    pub drag: f32,
    /// Effects at a tyre that slides on it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sliding: Vec<String>,
    /// Effects at a tyre that rolls over it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolling: Vec<String>,
    /// Whether it shifts under a tyre, as gravel does. A road of it is packed, rutted and unpainted.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub loose: bool,
    /// The share of its grip that it keeps when soaked, if that is not the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wet_grip: Option<f32>,
    #[serde(default, skip_serializing_if = "SurfaceSounds::is_empty")]
    pub sounds: SurfaceSounds,
}

/// The sounds of a vehicle on a surface, by their names in `audio/`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(not(feature = "exhaustive"), non_exhaustive)]
pub struct SurfaceSounds {
    /// Of tyres that roll. With none, the vehicle's own sound has their roar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolling: Option<String>,
    /// Of tyres that slide. With none, the vehicle's own sound has their squeal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sliding: Option<String>,
    /// In place of those two, under water.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wet: Option<String>,
    /// Of the body rubbing on something.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scrape: Option<String>,
    /// Played once, as a vehicle comes down from the air.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landing: Option<String>,
}

impl SurfaceSounds {
    const NONE: Self = Self { rolling: None, sliding: None, wet: None, scrape: None, landing: None };

    /// Each that it has. One may come twice.
    pub fn names(&self) -> impl Iterator<Item = &String> {
        [&self.rolling, &self.sliding, &self.wet, &self.scrape, &self.landing].into_iter().flatten()
    }

    fn is_empty(&self) -> bool {
        *self == Self::NONE
    }
}

impl Surface {
    /// One that throws nothing up, and has no sounds.
    pub const fn new(grip: f32, drag: f32) -> Self {
        Self {
            grip,
            drag,
            sliding: Vec::new(),
            rolling: Vec::new(),
            loose: false,
            wet_grip: None,
            sounds: SurfaceSounds::NONE,
        }
    }

    /// Each material's surface, from the JSON of a level, a track or a palette.
    pub fn all_from_bytes(json: &[u8]) -> Result<IndexMap<String, Self>, Error> {
        match Header::read(json).as_ref().map(|header| header.format.as_str()) {
            Ok(Track::FORMAT) => Ok(Track::from_bytes(json)?.surfaces),
            Ok(Palette::FORMAT) => {
                let Palette { surface, materials, .. } = Palette::from_bytes(json)?;
                Ok(materials
                    .into_iter()
                    .map(|(name, it)| (name, it.surface.unwrap_or_else(|| surface.clone())))
                    .collect())
            }
            _ => Ok(Level::from_bytes(json)?.surfaces),
        }
    }

    pub(crate) fn validate(&self, name: &str) -> Result<(), String> {
        require(self.grip >= 0.0 && self.drag >= 0.0, || format!("the surface `{name}` has negative grip or drag"))
    }
}

impl Baked for Palette {
    const FORMAT: &'static str = "paddock/palette";
    const FOLDER: &'static str = "map";

    fn validate(&self) -> Result<(), String> {
        self.materials
            .iter()
            .try_for_each(|(name, finish)| finish.surface.as_ref().unwrap_or(&self.surface).validate(name))
    }
}
