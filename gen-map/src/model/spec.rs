//! The keys that props and vehicles share.

use glam::Vec3;
use paddock_pipeline::units::{Angle, Length, Rpm, Speed};
use paddock_pipeline::{Form, Named, Node, OneOf, Point, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Rule;
use super::placement::{Mirror, Ring, Turn};
use crate::procedural::{BoulderSpec, CrowdSpec, TreeSpec, TuftSpec};
use crate::solid::{Axis, BuildingSpec, Extent, SolidSpec};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ModelSpec {
    /// The palette, if it is not the project's. A prop inside another model takes that model's.
    pub palette: Option<Spanned<String>>,
    /// What is drawn. Parts are made in the order written, and one can name only earlier ones. Required.
    pub parts: Named<PartSpec>,
    /// Solids that are not drawn, for parts to copy or be cut by. They are made before the parts.
    pub tools: Named<PartSpec>,
    /// Sets of parts that move as one.
    pub groups: Named<GroupSpec>,
    /// Named places, such as a grip.
    pub sockets: Named<SocketSpec>,
    /// Shapes that replace those derived from the parts.
    pub colliders: Option<Named<ColliderSpec>>,
    /// Point lights.
    pub lights: Named<LightSpec>,
    /// Lengths to rule across the three-view drawing. Each is labelled with its text, so list `let` names.
    pub table: Table,
}

/// One thing, or a list of them.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(from = "Form<T, Vec<T>, T>")]
pub(crate) struct Several<T>(pub Vec<T>);

impl<T> Default for Several<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> From<Form<T, Vec<T>, T>> for Several<T> {
    fn from(form: Form<T, Vec<T>, T>) -> Self {
        match form {
            Form::Scalar(one) | Form::Map(one) => Self(vec![one]),
            Form::List(all) => Self(all),
        }
    }
}

pub(crate) type PartSpec = OneOf<Option<SolidSpec>, OneOf<Option<Source>, Treatment>>;

/// Where a part's geometry comes from, if not from a solid of its own.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    /// An earlier tool or part, as it was placed and cut, before `mirror` and before anything was taken `out_of` it.
    Copy(Spanned<String>),
    /// A prop. Its groups, sockets and lights take the part's name as a prefix.
    Use(Spanned<String>),
    /// Your own `.glb` or `.gltf`, with its own materials unless the part has a `material`.
    File(Spanned<String>),
    /// A tree or a bush, grown from a seed. The part's `material` is its foliage.
    Tree(Box<TreeSpec>),
    /// A tuft of grass, grown from a seed.
    Tuft(TuftSpec),
    /// A rock, split from a seed.
    Boulder(BoulderSpec),
    /// Spectators in rows, who face `along`.
    Crowd(CrowdSpec),
    /// Walls with windows and a door, under a roof. The door is in the wall that faces most nearly `along`.
    Building(BuildingSpec),
}

/// What is done to a part's solid, in this order.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Treatment {
    /// Overrides the `let`s of the prop that `use` names.
    #[schemars(with = "Option<Named<Node>>")]
    pub with: Option<Node>,
    /// Moves the surface outward, or inward if negative. Keep it under the radius of any curve that it shrinks.
    /// Default: `0`.
    pub grow: Option<Length>,
    /// Scales about the origin, texture and all. Default: `1`.
    pub scale: Option<f32>,
    /// Turns it, after `scale`.
    pub turn: Turn,
    /// Moves it, after `turn`.
    pub at: Point,
    /// Removes what is inside any of these tools or parts.
    pub cut: Several<Spanned<String>>,
    /// Keeps what is inside each of these tools or parts.
    pub within: Several<Spanned<String>>,
    /// Copies it evenly round an axis.
    pub ring: Option<Ring>,
    /// Adds reflected copies, named for their sides.
    pub mirror: Mirror,
    /// Makes the part the piece of that earlier part which lies inside its solid, and leaves that one with the hole.
    pub out_of: Option<Spanned<String>>,
    /// With `out_of`: widens the hole by this much all round, for a shut line. Default: `0`.
    pub gap: Option<Length>,
    /// With `out_of`: the material of the cut faces. Default: the host's.
    pub edges: Option<Spanned<String>>,
    /// With `out_of`: moves the piece afterwards, to sink it or make it stand out.
    pub offset: Option<Point>,
    /// A material of the palette, which a part's own solid needs. On a tool it lines what the tool cuts. With `out_of`
    /// it repaints the piece.
    pub material: Option<Spanned<String>>,
    /// Shades each face flat.
    pub flat: bool,
    /// The group that it moves with. Default: none, or with `out_of` the host's.
    pub group: Option<Spanned<String>>,
    /// Whether it is solid. Default: true, unless the model has `colliders`.
    pub collide: Option<bool>,
    /// Rules of the linter to silence.
    pub allow: Several<Rule>,
}

pub(crate) type GroupSpec = OneOf<Option<JointSpec>, GroupPlace>;

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum JointSpec {
    /// Swings between two angles, as a door does.
    Hinge {
        /// What it swings about, by the right-hand rule.
        axis: Axis,
        /// The angle at which it is shut, and the angle at which it is open.
        range: [Angle; 2],
    },
    /// Turns without limit.
    Spin {
        /// What it turns about, by the right-hand rule.
        axis: Axis,
    },
    /// Follows the steering.
    Steer {
        /// What it turns about, by the right-hand rule.
        axis: Axis,
        /// How far it has turned at full left.
        lock: Angle,
    },
    /// Follows a reading of the vehicle's telemetry, as a needle or a pedal does.
    Follow(OneOf<ReadingSpec, FollowSpec>),
}

/// Each gives the readings at which the group is at the two ends of its movement. Beyond them it stays put.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ReadingSpec {
    /// The speeds, forwards or back, at the two ends of its movement.
    Speed([Speed; 2]),
    /// The engine's speeds at the two ends of its movement.
    Rpm([Rpm; 2]),
    /// The gears at the two ends of its movement. -1 is reverse, and 0 is neutral.
    Gear([f32; 2]),
    /// The shares of the throttle at the two ends of its movement, such as `[0, 1]`.
    Throttle([f32; 2]),
    /// The shares of the brake at the two ends of its movement.
    Brake([f32; 2]),
    /// 0 is off, and 1 is on.
    Handbrake([f32; 2]),
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct FollowSpec {
    /// What it turns about, by the right-hand rule. Default: `up`.
    pub axis: Axis,
    /// Its angles at the two readings. Default: it does not turn.
    pub range: [Angle; 2],
    /// How far it has slid at the second reading.
    pub travel: Point,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct GroupPlace {
    /// The point that it turns about. Default: the origin.
    pub pivot: Point,
    /// The group that carries it.
    pub parent: Option<Spanned<String>>,
    /// Adds reflected copies. A mirrored hinge opens the opposite way; `spin` and `steer` turn the same way.
    pub mirror: Mirror,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SocketSpec {
    /// Where it is. Default: the origin.
    pub at: Point,
    /// Which way it faces.
    pub turn: Turn,
    /// The group that it moves with.
    pub group: Option<Spanned<String>>,
    /// Adds reflected copies, named for their sides.
    pub mirror: Mirror,
}

pub(crate) type ColliderSpec = OneOf<Option<SolidSpec>, ColliderPlace>;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ColliderPlace {
    /// Parts to wrap in one convex hull, as far as they lie in the three spans.
    pub around: Several<Spanned<String>>,
    /// Limits what `around` wraps.
    pub along: Option<Extent>,
    /// Limits what `around` wraps.
    pub up: Option<Extent>,
    /// Limits what `around` wraps.
    pub across: Option<Extent>,
    /// The material whose grip it has. Default: that of the first part.
    pub surface: Option<Spanned<String>>,
    /// The group that it moves with. Default: that of the first part wrapped.
    pub group: Option<Spanned<String>>,
    /// Adds reflected copies, named for their sides.
    pub mirror: Mirror,
}

impl ColliderPlace {
    /// The planes that bound it, each as an outward normal and a distance.
    pub(super) fn limits(&self) -> Vec<(Vec3, f32)> {
        let spans = [self.across, self.up, self.along].into_iter().zip(Vec3::AXES);
        spans.filter_map(|(span, axis)| span.map(|span| [(axis, span.max), (-axis, -span.min)])).flatten().collect()
    }
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct LightSpec {
    /// Where it is.
    pub at: Point,
    /// A CSS colour, or a name from the palette. Default: `white`.
    pub colour: Option<Spanned<String>>,
    /// The light 1 m away, on the scale of the sun's.
    pub intensity: f32,
    /// How far it reaches.
    pub range: Length,
    /// Adds reflected copies, named for their sides.
    #[serde(default)]
    pub mirror: Mirror,
}

/// Lines for the three-view drawing. Each is labelled with the text that gives it.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Table {
    /// Places from back to front.
    pub along: Vec<Spanned<Length>>,
    /// Heights.
    pub up: Vec<Spanned<Length>>,
    /// Places from side to side.
    pub across: Vec<Spanned<Length>>,
}
