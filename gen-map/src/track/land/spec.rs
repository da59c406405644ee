//! The keys of a track's `terrain` and `clearings`.

use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Form, Named, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::track::import::LandUse;
use crate::track::spec::{Name, Size};

/// One name, or several.
pub(in crate::track) type Names = Form<Name, Vec<Name>, Vec<Name>>;

pub(in crate::track) fn names(written: &Names) -> &[Name] {
    match written {
        Form::Scalar(name) => std::slice::from_ref(name),
        Form::List(names) | Form::Map(names) => names,
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(in crate::track) enum ReliefSpec {
    /// `{}`. The land follows the roads' own heights.
    Flat {},
    /// Random hills.
    Hills {
        /// How high they rise.
        height: Size,
        /// About how wide one is. Default: `220 m`.
        size: Option<Size>,
        /// The height of distant hills that hide the land's edge. Default: `0`.
        rim: Option<Size>,
    },
    /// Heights from a picture. A road with no heights follows it.
    HeightMap {
        /// A grey PNG.
        file: Name,
        /// Where its top row and its bottom row lie.
        along: Spanned<[Length; 2]>,
        /// Where its left column and its right column lie.
        across: Spanned<[Length; 2]>,
        /// The heights of black and of white.
        up: [Length; 2],
    },
}

#[derive(Default, Deserialize, JsonSchema)]
pub(in crate::track) struct TerrainSpec {
    /// One file of real heights, or several: SRTM `.hgt`, GeoTIFF or Terrarium PNG. The main road follows them, and they
    /// replace all other relief.
    pub(in crate::track) elevation: Option<Names>,
    /// The land's height at the origin. Default: such that the land meets the road's first point.
    pub(in crate::track) level: Option<Size>,
    /// Tilts all the land.
    pub(in crate::track) slope: Option<TiltSpec>,
    /// Adds ridges with sharp backs.
    pub(in crate::track) ridges: Option<RidgesSpec>,
    /// Cuts winding valleys.
    pub(in crate::track) valleys: Option<HollowsSpec>,
    /// Cuts gullies that run down every slope.
    pub(in crate::track) erosion: Option<HollowsSpec>,
    /// Another number gives other hills, ridges, valleys and patches. Default: `0`.
    #[serde(default)]
    pub(in crate::track) seed: u32,
    /// The slope of the side of a cutting, where the road is below the land. Default: `48 deg`.
    pub(in crate::track) cutting: Option<Spanned<Angle>>,
    /// The slope of an embankment, where the road is above the land. Default: `32 deg`.
    pub(in crate::track) embankment: Option<Spanned<Angle>>,
    /// Up to 32 lakes. The land is shaped to hold each.
    #[serde(default)]
    pub(in crate::track) lakes: Named<LakeSpec>,
    /// Up to 16 materials that lie over the land's own, each over those before it.
    #[serde(default)]
    pub(in crate::track) layers: Named<LayerSpec>,
    /// The land's material. Default: `grass`.
    pub(in crate::track) material: Option<Name>,
    /// The material of slopes over 41 degrees, which lies over every layer. Default: `rock`.
    pub(in crate::track) steep_material: Option<Name>,
    /// The material round lakes. Default: `sand`.
    pub(in crate::track) shore_material: Option<Name>,
    /// The material of bridges. Default: `concrete`.
    pub(in crate::track) bridge_material: Option<Name>,
    /// The spacing of points near a road. It doubles with distance, so a height map is coarser far away. Default: `12
    /// m`.
    pub(in crate::track) cell: Option<Size>,
    /// The least distance from a road to the land's edge. Default: `1 km`.
    pub(in crate::track) extent: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct ClearingSpec {
    /// From its back to its front.
    pub(in crate::track) along: Spanned<[Length; 2]>,
    /// From side to side.
    pub(in crate::track) across: Spanned<[Length; 2]>,
    /// Its height. Default: `0`.
    #[serde(default)]
    pub(in crate::track) up: Length,
    /// What covers it. Default: the land's.
    pub(in crate::track) material: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct TiltSpec {
    /// Its rise for each metre forward, such as `5%`. Default: `0`.
    pub(in crate::track) along: Option<Spanned<f32>>,
    /// Its rise for each metre to the left. Default: `0`.
    pub(in crate::track) across: Option<Spanned<f32>>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct RidgesSpec {
    /// From the troughs to the tops.
    pub(in crate::track) height: Size,
    /// About how far apart they are. Default: `900 m`.
    pub(in crate::track) size: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct HollowsSpec {
    /// How deep they are.
    pub(in crate::track) depth: Size,
    /// About how far apart they are. Default: 1,200 m for valleys, and 170 m for gullies.
    pub(in crate::track) size: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct LakeSpec {
    /// From its back to its front.
    pub(in crate::track) along: Spanned<[Length; 2]>,
    /// From side to side.
    pub(in crate::track) across: Spanned<[Length; 2]>,
    /// The height of its water. Default: a little below the lowest of its shore.
    pub(in crate::track) up: Option<Size>,
    /// How deep its middle is. Default: `3 m`.
    pub(in crate::track) depth: Option<Size>,
    /// The material of its water. Default: `lake`.
    pub(in crate::track) material: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct LayerSpec {
    /// What it is made of. Default: the layer's name.
    pub(in crate::track) material: Option<Name>,
    /// The earlier layers that it may lie on. The land's own is named after its material. Default: any.
    pub(in crate::track) on: Option<Names>,
    /// The heights that it covers. Default: any.
    pub(in crate::track) height: Option<Spanned<HeightsSpec>>,
    /// The slopes that it covers. Default: any.
    pub(in crate::track) slope: Option<Spanned<SlopesSpec>>,
    /// The distances from the tarmac that it covers. Default: any.
    pub(in crate::track) from_road: Option<Spanned<HeightsSpec>>,
    /// The part of the map that it covers. Default: all of it.
    pub(in crate::track) area: Option<AreaSpec>,
    /// Breaks it into patches.
    pub(in crate::track) noise: Option<PatchesSpec>,
    /// Lays it only where the circuit's `map` has land of this kind.
    pub(in crate::track) mapped: Option<LandUse>,
    /// Leaves it out if the circuit's `map` has woods or a town of its own. Default: `false`.
    #[serde(default)]
    pub(in crate::track) stand_in: bool,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct HeightsSpec {
    /// The least. Default: no limit.
    pub(in crate::track) above: Option<Length>,
    /// The most. Default: no limit.
    pub(in crate::track) below: Option<Length>,
    /// The range over which a layer fades, or a scatter thins out. Default: a layer's is 12 m of height or 4 m from the road, and a scatter has none.
    pub(in crate::track) fade: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct SlopesSpec {
    /// The least. Default: no limit.
    pub(in crate::track) above: Option<Angle>,
    /// The most. Default: no limit.
    pub(in crate::track) below: Option<Angle>,
    /// The range over which a layer fades, or a scatter thins out. Default: a layer's is 8 degrees, and a scatter has none.
    pub(in crate::track) fade: Option<Spanned<Angle>>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct AreaSpec {
    /// From its back to its front.
    pub(in crate::track) along: Spanned<[Length; 2]>,
    /// From side to side.
    pub(in crate::track) across: Spanned<[Length; 2]>,
    /// Makes it the ellipse within that rectangle. Default: `false`.
    #[serde(default)]
    pub(in crate::track) round: bool,
    /// The width over which a layer fades, or a scatter thins out. Default: a layer's is 10 m, and a scatter has none.
    pub(in crate::track) fade: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(in crate::track) struct PatchesSpec {
    /// About how wide a patch is.
    pub(in crate::track) size: Size,
    /// About what share of the ground they cover. Default: `0.5`.
    pub(in crate::track) cover: Option<Spanned<f32>>,
}
