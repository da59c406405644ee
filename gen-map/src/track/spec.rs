//! The keys of a track recipe.

use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Form, Named, Node, OneOf, Point, Span, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::dressing::spec::{FeatureSpec, ScatterSpec};
use super::land::spec::{ClearingSpec, ReliefSpec, TerrainSpec};
use super::place::spec::MapSpec;
use super::survey::Survey;
use super::verge::{Hand, Where};

pub(super) type Name = Spanned<String>;
pub(super) type Size = Spanned<Length>;
/// A list, or a map if they have names.
type Points = Form<Named<Spanned<PointSpec>>, Vec<Spanned<PointSpec>>, Named<Spanned<PointSpec>>>;

/// A length along the road, in plan, which may use the names of its points, landmarks and jumps, `start`, `finish` and `end`:
/// `1200 m`, `hairpin - 40 m`.
#[derive(Deserialize, JsonSchema)]
#[serde(from = "Node")]
#[schemars(title = "distance", with = "Length", !from)]
pub(super) enum Distance {
    Written(Node),
    /// In metres, from a map.
    Measured(Spanned<f64>),
}

impl From<Node> for Distance {
    fn from(node: Node) -> Self {
        Self::Written(node)
    }
}

impl Distance {
    pub(super) fn span(&self) -> &Span {
        match self {
            Self::Written(node) => node.span(),
            Self::Measured(metres) => &metres.span,
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct TrackSpec {
    /// The palette, if it is not the project's.
    #[serde(rename = "palette")]
    _palette: Option<Name>,
    /// The middle of the road, from points or from a file.
    centreline: Spanned<CentrelineSpec>,
    /// The road's width, at points that give none. It replaces a file's widths. Default: a file's, or 12 m.
    width: Option<Size>,
    /// The road's material. Default: `tarmac`.
    material: Option<Name>,
    /// The material of its edge lines, or `none`. Default: `line_white`, or none on a loose road.
    lines: Option<Name>,
    /// Adds a line down the middle. `{}` takes every default.
    centre_line: Option<CentreLineSpec>,
    /// From 0 to 1: how dark the racing line's rubber is, or a loose road's wheel tracks. Default: `0.5`.
    wear: Option<Spanned<f32>>,
    /// The length over which one section's material fades into the next. Default: `14 m`.
    blend: Option<Size>,
    /// Adds ditches. `{}` takes every default.
    ditches: Option<DitchSpec>,
    /// Adds banks of snow, in place of any ditch. `{}` takes every default.
    snow_banks: Option<SnowBankSpec>,
    /// Ramps with a sharp lip. Their names can be used in distances.
    #[serde(default)]
    jumps: Named<HumpSpec>,
    /// Smooth rises that hide the road ahead. Their names can be used in distances.
    #[serde(default)]
    crests: Named<HumpSpec>,
    /// Adds kerbs. `{}` takes every default.
    kerbs: Option<KerbSpec>,
    /// Adds run-off beside the road. `{}` takes every default.
    run_off: Option<RunOffSpec>,
    /// Adds rails. `{}` takes every default.
    rails: Option<RailSpec>,
    /// Names for the places on the road nearest to these points, for use in distances.
    #[serde(default)]
    landmarks: Named<Point>,
    /// Stretches with their own surface, paint, kerbs, run-off, rails or verge.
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
    /// What to build of all else that a file from OpenStreetMap has: the pit lane, tunnels, buildings and water.
    map: Option<MapSpec>,
    /// The land round the roads. Default: flat land.
    terrain: Option<OneOf<Option<ReliefSpec>, TerrainSpec>>,
    /// Patches of level ground with no props.
    #[serde(default)]
    clearings: Named<ClearingSpec>,
    /// The start and finish, the grid, the splits, the checkpoints and the racing line.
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
    /// Makes it cross earlier roads on the level, and not on a bridge. Default: `false`.
    #[serde(default)]
    pub(super) crossroads: bool,
    /// The material of its edge lines, or `none`. Default: `line_white`, or none on a loose road.
    pub(super) lines: Option<Name>,
    /// Adds a line down the middle. `{}` takes every default.
    pub(super) centre_line: Option<CentreLineSpec>,
    /// From 0 to 1: how dark the racing line's rubber is, or a loose road's wheel tracks. Default: `0.5`.
    pub(super) wear: Option<Spanned<f32>>,
    /// The length over which one section's material fades into the next. Default: `14 m`.
    pub(super) blend: Option<Size>,
    /// Adds ditches. `{}` takes every default.
    pub(super) ditches: Option<DitchSpec>,
    /// Adds banks of snow, in place of any ditch. `{}` takes every default.
    pub(super) snow_banks: Option<SnowBankSpec>,
    /// Ramps with a sharp lip. Their names can be used in distances.
    #[serde(default)]
    pub(super) jumps: Named<HumpSpec>,
    /// Smooth rises that hide the road ahead. Their names can be used in distances.
    #[serde(default)]
    pub(super) crests: Named<HumpSpec>,
    /// Adds kerbs. `{}` takes every default.
    pub(super) kerbs: Option<KerbSpec>,
    /// Adds run-off beside the road. `{}` takes every default.
    pub(super) run_off: Option<RunOffSpec>,
    /// Adds rails. `{}` takes every default.
    pub(super) rails: Option<RailSpec>,
    /// Names for the places on the road nearest to these points, for use in distances.
    #[serde(default)]
    pub(super) landmarks: Named<Point>,
    /// Stretches with their own surface, paint, kerbs, run-off, rails or verge.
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
    pub(super) map: Option<MapSpec>,
}

impl From<TrackSpec> for Spec {
    fn from(track: TrackSpec) -> Self {
        let TrackSpec {
            centreline,
            width,
            material,
            lines,
            centre_line,
            wear,
            blend,
            ditches,
            snow_banks,
            jumps,
            crests,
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
            crossroads: false,
            centreline,
            width,
            material,
            lines,
            centre_line,
            wear,
            blend,
            ditches,
            snow_banks,
            jumps,
            crests,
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
        Self { roads, relief, terrain, clearings: track.clearings, race: track.race, map: track.map }
    }
}

impl RoadSpec {
    /// A road with no keys but its centreline.
    pub(super) fn bare(centreline: Spanned<CentrelineSpec>) -> Self {
        let (width, material, crossroads, lines, centre_line, wear, blend, ditches, snow_banks) = Default::default();
        let (jumps, crests, kerbs, run_off, rails, landmarks, sections, features, scatter) = Default::default();
        Self {
            centreline,
            width,
            material,
            crossroads,
            lines,
            centre_line,
            wear,
            blend,
            ditches,
            snow_banks,
            jumps,
            crests,
            kerbs,
            run_off,
            rails,
            landmarks,
            sections,
            features,
            scatter,
        }
    }
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct CentrelineSpec {
    /// A map, a log, a survey or a drawing, in place of `points`.
    pub(super) file: Option<Name>,
    /// The curve passes through each, and three in a line make a straight. On a circuit the first is the usual start line.
    /// Names can be used in distances.
    pub(super) points: Option<Points>,
    /// Whether the ends join. Default: true for the main road's points, and for a file, judged from its ends.
    pub(super) closed: Option<Spanned<bool>>,
    /// Multiplies every length of the points or the file. Default: `1`.
    pub(super) scale: Option<Spanned<f32>>,
    /// Scales a file's road to this length. An SVG drawing needs it.
    pub(super) length: Option<Size>,
    /// Which of a file's layouts to take, by its number, name or length. Default: the main one.
    pub(super) layout: Option<Name>,
    /// Runs the road the other way. Default: `false`.
    #[serde(default)]
    pub(super) reverse: bool,
    /// The points of a road that a map gives.
    #[serde(skip)]
    pub(super) mapped: Option<Survey>,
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
    /// Whether it stops a car. Tape does not. Default: `true`.
    pub(super) solid: Option<bool>,
    /// Which stretches have them. Default: `everywhere`.
    pub(super) r#where: Option<Where>,
    /// Which side has them. Default: `both`.
    pub(super) side: Option<Hand>,
    /// A tighter bend is a corner. The road's tightest bends always are. Default: `160 m`.
    pub(super) corner_radius: Option<Size>,
}

#[derive(Clone, Deserialize, JsonSchema)]
pub(super) struct CentreLineSpec {
    /// How it is painted. Default: `dashed`.
    #[serde(default)]
    pub(super) style: LineStyle,
    /// Its material. Default: that of the edge lines, or `line_white`.
    pub(super) material: Option<Name>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum LineStyle {
    /// Three metres in every eight.
    #[default]
    Dashed,
    /// One unbroken line.
    Solid,
    /// Two unbroken lines.
    Double,
    /// Leaves it out.
    None,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DitchSpec {
    /// How deep they are. Default: `40 cm`.
    pub(super) depth: Option<Size>,
    /// Which stretches have them. Default: `everywhere`.
    pub(super) r#where: Option<Where>,
    /// Which side has them. Default: `both`.
    pub(super) side: Option<Hand>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SnowBankSpec {
    /// How high they are. Default: `70 cm`.
    pub(super) height: Option<Size>,
    /// What they are made of. Default: `snow`.
    pub(super) material: Option<Name>,
    /// Which stretches have them. Default: `everywhere`.
    pub(super) r#where: Option<Where>,
    /// Which side has them. Default: `both`.
    pub(super) side: Option<Hand>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct HumpSpec {
    /// Where its top is.
    pub(super) at: Distance,
    /// How far it rises above the road. Default: 80 cm for a jump, and 2 m for a crest.
    pub(super) height: Option<Size>,
    /// From foot to foot. Default: 30 times a jump's height, and 40 times a crest's.
    pub(super) length: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SectionSpec {
    /// Where it starts.
    pub(super) from: Distance,
    /// Where it ends.
    pub(super) to: Distance,
    /// The road's material here. Default: the road's.
    pub(super) material: Option<Name>,
    /// The material of its edge lines, or `none`. Default: the road's.
    pub(super) lines: Option<Name>,
    /// Its centre line. Default: the road's, or none on a loose section.
    pub(super) centre_line: Option<CentreLineSpec>,
    /// From 0 to 1: how dark its rubber or wheel tracks are. Default: the road's.
    pub(super) wear: Option<Spanned<f32>>,
    /// Its ditches. Default: the road's.
    pub(super) ditches: Option<DitchSpec>,
    /// Its snow banks. Default: the road's.
    pub(super) snow_banks: Option<SnowBankSpec>,
    /// A material to replace the grass beside the road.
    pub(super) verge: Option<Name>,
    /// Its kerbs. They keep the road's prop and width unless they say otherwise.
    pub(super) kerbs: Option<KerbSpec>,
    /// Its run-off. That keeps the road's material and width unless it says otherwise.
    pub(super) run_off: Option<RunOffSpec>,
    /// Its rails. They keep the road's props and sizes unless they say otherwise.
    pub(super) rails: Option<RailSpec>,
}

impl SectionSpec {
    /// One that changes nothing.
    pub(super) fn bare([from, to]: [Distance; 2]) -> Self {
        let (material, lines, centre_line, wear, ditches, snow_banks, verge, kerbs, run_off, rails) =
            Default::default();
        Self { from, to, material, lines, centre_line, wear, ditches, snow_banks, verge, kerbs, run_off, rails }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct CoordinatesSpec {
    /// Its latitude, in degrees north.
    pub(super) lat: Name,
    /// Its longitude, in degrees east.
    pub(super) lon: Name,
}

#[derive(Default, Deserialize, JsonSchema)]
pub(super) struct RaceSpec {
    /// Where the start line is: a distance, or a place on a road that is in longitude and latitude. On a circuit, the
    /// distance is from where the line would otherwise be, and all others are from the new line. Default: on a circuit,
    /// its first point or where its file has it; on an open road, as near its beginning as the grid allows.
    pub(super) start: Option<Form<Distance, Distance, Spanned<CoordinatesSpec>>>,
    /// Where an open road's finish is. Default: far enough from its end for a full grid to stop.
    pub(super) finish: Option<Distance>,
    /// Up to 100 places at which times are taken. Default: on an open road, at each third of the way.
    pub(super) splits: Option<Named<Distance>>,
    /// Staggered, with pole on the inside of the first corner. At most 100, and fewer on a short road. Default: `12`.
    pub(super) grid_slots: Option<u16>,
    /// From slot to slot, along the road. Default: `8 m`.
    pub(super) grid_spacing: Option<Size>,
    /// From checkpoint to checkpoint. There are from 3 to 200 gaps. Default: `200 m`.
    pub(super) checkpoint_spacing: Option<Size>,
    /// How far the racing line stays inside the edges. Default: `1 m`.
    pub(super) line_margin: Option<Size>,
}
