//! The keys of a palette recipe.

use paddock_pipeline::units::Length;
use paddock_pipeline::{Form, Named, OneOf, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

type Text = Spanned<String>;
type Number = Option<Spanned<f32>>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct PaletteSpec {
    /// Palette files: `.gpl`, `.hex`, JASC `.pal`, Adobe `.ase`, Paint.NET `.txt`, or a `.png` of swatches. The colours
    /// of the entry `pico` are `pico.dark_blue`, or by place `pico.2`.
    pub(super) import: Named<Text>,
    /// Names for colours. Each is a CSS colour, an imported one, or a name above it. Quote one that starts with `#`.
    pub(super) colours: Named<Text>,
    /// Generated textures that repeat without a seam.
    pub(super) grains: Named<GrainSpec>,
    /// What materials are like to drive on, unless they say otherwise.
    pub(super) surface: SurfaceSpec,
    /// What parts are made of. A colour alone is a matte material.
    pub(super) materials: Named<Form<Text, Text, MaterialSpec>>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct MaterialSpec {
    /// The base colour, which a texture multiplies. Default: white with an image, and otherwise required.
    pub colour: Option<Text>,
    /// Under 1, the material is blended, as glass is. Default: `1`.
    pub opacity: Number,
    /// From 0, a mirror, to 1. Default: `0.8`.
    pub roughness: Number,
    /// From 0 to 1. Car paint is about 0.4, with a roughness of 0.3. Default: `0`.
    pub metallic: Number,
    /// The light given off, as a multiple of the colour, up to 1,000. Default: `0`.
    pub emissive: Number,
    /// The name of a grain. A material takes one of `grain`, `texture` and `decal`.
    pub grain: Option<Text>,
    /// Your own image, repeated.
    pub texture: Option<TextureSpec>,
    /// Your own PNG or JPEG, stretched once over each face of a part.
    pub decal: Option<Text>,
    /// Whether the backs of faces are drawn.
    pub double_sided: bool,
    /// What it is like to drive on. It overrides key by key the surface of the built-in material of its name, if there is one, and the palette's.
    pub surface: SurfaceSpec,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(super) struct TextureSpec {
    /// A PNG or a JPEG.
    pub file: Text,
    /// The side of one repeat.
    pub tile: Spanned<Length>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SurfaceSpec {
    /// Multiplies a tyre's friction, from 0 to 3. Default: the palette's, or 1.
    pub grip: Number,
    /// Rolling resistance, as a share of the wheel's load. Default: the palette's, or 0.012.
    pub drag: Number,
    /// Effects at a tyre that slides. Default: the palette's, or none.
    pub sliding: Option<Vec<Text>>,
    /// Effects at a tyre that rolls. Default: the palette's, or none.
    pub rolling: Option<Vec<Text>>,
    /// Whether it shifts under a tyre. A road of it has wheel tracks, ragged edges and no paint, and traffic has packed
    /// it to a fifth of its drag. Default: the palette's, or false.
    pub loose: Option<bool>,
    /// The share of its grip that it keeps when soaked. Default: the palette's, or 0.7, or 0.85 if it is loose.
    pub wet_grip: Number,
    /// What is heard of a vehicle on it. Each is the name of a sound, or `none`.
    pub sounds: SurfaceSoundsSpec,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct SurfaceSoundsSpec {
    /// Plays while tyres roll on it. With `none`, the vehicle's own sound has their roar. Default: the palette's, or `none`.
    pub rolling: Option<Text>,
    /// Plays while tyres slide on it. With `none`, the vehicle's own sound has their squeal. Default: the palette's, or
    /// `none`.
    pub sliding: Option<Text>,
    /// Takes the place of those two under water, and on hard ground in a wet level. Default: the palette's, or `none`.
    pub wet: Option<Text>,
    /// Plays while the body of a vehicle that is on it rubs on anything. Default: the palette's, or `none`.
    pub scrape: Option<Text>,
    /// Plays once as a vehicle comes down on it. Default: the palette's, or `none`.
    pub landing: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct GrainSpec {
    /// The side of one repeat. Sizes in the layers are rounded to fit it.
    pub tile: Spanned<Length>,
    /// The side of the image: a power of two from 16 to 2,048. Default: `256`.
    pub pixels: Option<Spanned<u32>>,
    /// Up to 16 patterns that lighten and darken the colour. Each is seeded by its name.
    pub layers: Spanned<Named<OneOf<PatternSpec, LayerSpec>>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct LayerSpec {
    /// The share by which the pattern's extremes change the light, from 0 to 1.
    pub strength: Spanned<f32>,
    /// A colour that weights `strength` by channel, so that grass can vary towards yellow.
    pub tint: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum PatternSpec {
    /// Smooth random blotches.
    Noise {
        /// The size of a blotch.
        size: Spanned<Length>,
        /// How many times wider than tall a blotch is. Default: `1`.
        stretch: Number,
        /// Up to 8. Each adds fainter blotches of about half the size. Default: `1`.
        octaves: Option<Spanned<u32>>,
    },
    /// Courses of bricks, slabs or planks, each of its own shade.
    Blocks {
        /// The width of one block.
        width: Spanned<Length>,
        /// The height of one block.
        height: Spanned<Length>,
        /// The share of a block by which every other course is shifted. Default: `0.5`.
        stagger: Number,
        /// The width of the joints. Default: `0`.
        joint: Option<Spanned<Length>>,
        /// How much darker a joint is, up to 1. Below 0 it is lighter, as mortar is. Default: `0.5`.
        shade: Number,
    },
}
