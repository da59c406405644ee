//! The keys of a track recipe.

use std::ops::Deref;

use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Form, Named, Node, OneOf, Point, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::verge::{Hand, Where};

pub(super) type Name = Spanned<String>;
pub(super) type Size = Spanned<Length>;
/// A list, or a map if they have names.
type Points = Form<Named<Spanned<PointSpec>>, Vec<Spanned<PointSpec>>, Named<Spanned<PointSpec>>>;

/// A length along the road, in plan, which may use the names of its points and landmarks, `start` and `end`:
/// `1200 m`, `hairpin - 40 m`.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(title = "distance")]
pub(super) struct Distance(#[schemars(with = "Length")] Node);

impl Deref for Distance {
    type Target = Node;

    fn deref(&self) -> &Node {
        &self.0
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TrackSpec {
    /// The palette, if it is not the project's.
    pub(super) palette: Option<Name>,
    /// The middle of the road, from points or from a file.
    centreline: Spanned<CentrelineSpec>,
    /// The road's width, at points that give none. It replaces a file's widths. Default: a file's, or 12 m.
    width: Option<Size>,
    /// The road's material. Default: `tarmac`.
    material: Option<Name>,
    /// The material of its paint. Default: `line_white`.
    lines: Option<Name>,
    /// Adds kerbs. `{}` takes every default.
    kerbs: Option<KerbSpec>,
    /// Adds run-off beside the road. `{}` takes every default.
    run_off: Option<RunOffSpec>,
    /// Adds rails. `{}` takes every default.
    rails: Option<RailSpec>,
    /// Names for the places on the road nearest to these points, for use in distances.
    #[serde(default)]
    landmarks: Named<Point>,
    /// Stretches with their own kerbs, run-off, rails or verge.
    #[serde(default)]
    sections: Named<SectionSpec>,
    /// Props beside the road or over it.
    #[serde(default)]
    features: Named<FeatureSpec>,
    /// Props strewn over the land, such as trees.
    #[serde(default)]
    scatter: Named<ScatterSpec>,
    /// Open roads. An end that lies on an earlier road's tarmac joins it.
    #[serde(default)]
    side_roads: Named<RoadSpec>,
    /// The land round the roads. Default: flat land.
    terrain: Option<OneOf<Option<ReliefSpec>, TerrainSpec>>,
    /// Patches of level ground with no props.
    #[serde(default)]
    clearings: Named<ClearingSpec>,
    /// The grid, the checkpoints and the racing line.
    #[serde(default)]
    race: RaceSpec,
}

/// What a side road has, and the main road too.
#[derive(Deserialize, JsonSchema)]
pub(super) struct RoadSpec {
    /// The middle of the road, from points or from a file.
    pub(super) centreline: Spanned<CentrelineSpec>,
    /// The road's width, at points that give none. It replaces a file's widths. Default: a file's, or 8 m.
    pub(super) width: Option<Size>,
    /// The road's material. Default: `tarmac`.
    pub(super) material: Option<Name>,
    /// The material of its paint. Default: `line_white`.
    pub(super) lines: Option<Name>,
    /// Adds kerbs. `{}` takes every default.
    pub(super) kerbs: Option<KerbSpec>,
    /// Adds run-off beside the road. `{}` takes every default.
    pub(super) run_off: Option<RunOffSpec>,
    /// Adds rails. `{}` takes every default.
    pub(super) rails: Option<RailSpec>,
    /// Names for the places on the road nearest to these points, for use in distances.
    #[serde(default)]
    pub(super) landmarks: Named<Point>,
    /// Stretches with their own kerbs, run-off, rails or verge.
    #[serde(default)]
    pub(super) sections: Named<SectionSpec>,
    /// Props beside the road or over it.
    #[serde(default)]
    pub(super) features: Named<FeatureSpec>,
    /// Props strewn over the land, such as trees.
    #[serde(default)]
    pub(super) scatter: Named<ScatterSpec>,
}

/// A recipe with its main road made the first of its roads, which has no name.
pub(super) struct Spec {
    pub(super) roads: Vec<(Option<Name>, RoadSpec)>,
    pub(super) relief: Option<ReliefSpec>,
    pub(super) terrain: TerrainSpec,
    pub(super) clearings: Named<ClearingSpec>,
    pub(super) race: RaceSpec,
}

impl From<TrackSpec> for Spec {
    fn from(track: TrackSpec) -> Self {
        let TrackSpec {
            centreline,
            width,
            material,
            lines,
            kerbs,
            run_off,
            rails,
            landmarks,
            sections,
            features,
            scatter,
            ..
        } = track;
        let main = RoadSpec {
            centreline,
            width,
            material,
            lines,
            kerbs,
            run_off,
            rails,
            landmarks,
            sections,
            features,
            scatter,
        };
        let side_roads = track.side_roads.into_iter().map(|(name, road)| (Some(name), road));
        let (relief, terrain) = track.terrain.map(|terrain| (terrain.variant, terrain.rest)).unwrap_or_default();
        let roads = std::iter::once((None, main)).chain(side_roads).collect();
        Self { roads, relief, terrain, clearings: track.clearings, race: track.race }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct CentrelineSpec {
    /// A CSV, GeoJSON or GPX file, in place of `points`.
    pub(super) file: Option<Name>,
    /// The curve passes through each, and three in a line make a straight. On a circuit the first is on the start line.
    /// Names can be used in distances.
    pub(super) points: Option<Points>,
    /// Whether the ends join. Default: true for the main road's points, and for a file, judged from its ends.
    pub(super) closed: Option<Spanned<bool>>,
    /// Multiplies every length of the points or the file. Default: `1`.
    pub(super) scale: Option<Spanned<f32>>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PointSpec {
    /// Forward from the origin. Default: `0`.
    #[serde(default)]
    pub(super) along: Length,
    /// To the left of the origin. Default: `0`.
    #[serde(default)]
    pub(super) across: Length,
    /// The road's height. Default: smooth between the points that give one.
    pub(super) up: Option<Length>,
    /// The road's width here. Default: the road's `width`.
    pub(super) width: Option<Length>,
    /// Raises the left edge, or if negative the right. Default: `0`.
    pub(super) bank: Option<Angle>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
pub(super) struct KerbSpec {
    /// The prop whose top is swept along the edge, and whose parts give the stripes. Default: the stock `kerb`.
    pub(super) r#use: Option<Name>,
    /// Overrides the prop's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub(super) with: Option<Node>,
    /// How wide they are. Default: the prop's.
    pub(super) width: Option<Size>,
    /// Which stretches have them. Default: `corners`, or in a section `everywhere`.
    pub(super) r#where: Option<Where>,
    /// Which side has them. Default: `both`.
    pub(super) side: Option<Hand>,
    /// A tighter bend is a corner. The road's tightest bends always are. Default: `160 m`.
    pub(super) corner_radius: Option<Size>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
pub(super) struct RunOffSpec {
    /// What it is made of. Default: `gravel`, or in a section the road's.
    pub(super) material: Option<Name>,
    /// How far it reaches from the tarmac's edge. Default: 10 m, or in a section the road's.
    pub(super) width: Option<Size>,
    /// Which stretches have it. Default: `corners`, or in a section `everywhere`.
    pub(super) r#where: Option<Where>,
    /// Which side has it. Default: `outside`, or in a section `both`.
    pub(super) side: Option<Hand>,
    /// A tighter bend is a corner. The road's tightest bends always are. Default: `160 m`.
    pub(super) corner_radius: Option<Size>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
pub(super) struct RailSpec {
    /// The prop whose cross-section is swept, such as a wall. Default: the stock `guard_rail`.
    pub(super) r#use: Option<Name>,
    /// Overrides the prop's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub(super) with: Option<Node>,
    /// The prop that holds it up. Default: the stock `guard_post`, or none for a rail with its own `use`.
    pub(super) post: Option<Name>,
    /// From post to post. Default: 4 m, or in a section the road's.
    pub(super) post_spacing: Option<Size>,
    /// From the tarmac. A rail steps back for run-off, and comes in on a bridge. Default: 3 m, or in a section the
    /// road's.
    pub(super) offset: Option<Size>,
    /// Which stretches have them. Default: `everywhere`.
    pub(super) r#where: Option<Where>,
    /// Which side has them. Default: `both`.
    pub(super) side: Option<Hand>,
    /// A tighter bend is a corner. The road's tightest bends always are. Default: `160 m`.
    pub(super) corner_radius: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SectionSpec {
    /// Where it starts.
    pub(super) from: Distance,
    /// Where it ends.
    pub(super) to: Distance,
    /// A material to replace the grass beside the road.
    pub(super) verge: Option<Name>,
    /// Its kerbs. They keep the road's prop and width unless they say otherwise.
    pub(super) kerbs: Option<KerbSpec>,
    /// Its run-off. That keeps the road's material and width unless it says otherwise.
    pub(super) run_off: Option<RunOffSpec>,
    /// Its rails. They keep the road's props and sizes unless they say otherwise.
    pub(super) rails: Option<RailSpec>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct FeatureSpec {
    /// The prop.
    pub(super) r#use: Name,
    /// Overrides the prop's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub(super) with: Option<Node>,
    /// Places one, here.
    pub(super) at: Option<Distance>,
    /// How far along the road that one may move to find room. Default: `0`.
    pub(super) within: Option<Size>,
    /// Places many, from here. Default: the road's start.
    pub(super) from: Option<Distance>,
    /// Places many, as far as here. Default: the road's end.
    pub(super) to: Option<Distance>,
    /// Their spacing. Default: end to end, or 100 m for a row over the road.
    pub(super) every: Option<Size>,
    /// A prop for each end of a run over the road, such as a tunnel's portal.
    pub(super) ends: Option<Name>,
    /// With a side, the prop stands beside the road. With none, it stands over it.
    pub(super) side: Option<Hand>,
    /// From the back of the rail to the prop. Beside the road, a negative one is in front of the rail. Default: 1 m, or
    /// 0.3 m over the road.
    pub(super) offset: Option<Size>,
    /// Which stretches have them. Default: everywhere.
    pub(super) r#where: Option<Where>,
    /// A tighter bend is a corner. The road's tightest bends always are. Default: `160 m`.
    pub(super) corner_radius: Option<Size>,
}

impl FeatureSpec {
    pub(super) fn is_row(&self) -> bool {
        self.every.is_some() || self.r#where.is_some()
    }

    /// Runs over the road are placed first, since they cannot give way, then single props, then rows.
    pub(super) fn precedence(&self) -> u8 {
        match (&self.at, self.is_row() || self.side.is_some()) {
            (None, false) => 0,
            (Some(_), _) => 1,
            (None, true) => 2,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ScatterSpec {
    /// The prop.
    pub(super) r#use: Name,
    /// Overrides the prop's `let`s.
    #[schemars(with = "Option<Named<Node>>")]
    pub(super) with: Option<Node>,
    /// How many. Raising it moves none of the others. Give this or `per_km`.
    pub(super) count: Option<u32>,
    /// How many for each kilometre of road.
    pub(super) per_km: Option<Spanned<f32>>,
    /// The nearest and the furthest distance from the tarmac.
    pub(super) between: Spanned<[Length; 2]>,
    /// The smallest and the largest size. Default: `[1, 1]`.
    pub(super) scale: Option<Spanned<[f32; 2]>>,
    /// Gathers them into clumps of about this size.
    pub(super) groves: Option<Size>,
    /// Where along the road they start. Default: the road's start.
    pub(super) from: Option<Distance>,
    /// Where along the road they end. Default: the road's end.
    pub(super) to: Option<Distance>,
    /// Which side has them. Default: `both`.
    pub(super) side: Option<Hand>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum ReliefSpec {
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
pub(super) struct TerrainSpec {
    /// The land's material. Default: `grass`.
    pub(super) material: Option<Name>,
    /// The material of slopes over 41 degrees. Default: `rock`.
    pub(super) steep_material: Option<Name>,
    /// The material of bridges. Default: `concrete`.
    pub(super) bridge_material: Option<Name>,
    /// The spacing of points near a road. It doubles with distance, so a height map is coarser far away. Default: `12
    /// m`.
    pub(super) cell: Option<Size>,
    /// The least distance from a road to the land's edge. Default: `1 km`.
    pub(super) extent: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct ClearingSpec {
    /// From its back to its front.
    pub(super) along: Spanned<[Length; 2]>,
    /// From side to side.
    pub(super) across: Spanned<[Length; 2]>,
    /// Its height. Default: `0`.
    #[serde(default)]
    pub(super) up: Length,
    /// What covers it. Default: the land's.
    pub(super) material: Option<Name>,
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct RaceSpec {
    /// Staggered, with pole on the inside of the first corner. At most 100, and fewer on a short road. Default: `12`.
    pub(super) grid_slots: Option<u16>,
    /// From slot to slot, along the road. Default: `8 m`.
    pub(super) grid_spacing: Option<Size>,
    /// From checkpoint to checkpoint. There are from 3 to 200 gaps. Default: `200 m`.
    pub(super) checkpoint_spacing: Option<Size>,
    /// How far the racing line stays inside the edges. Default: `1 m`.
    pub(super) line_margin: Option<Size>,
}
