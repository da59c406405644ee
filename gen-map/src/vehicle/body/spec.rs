//! The recipe's `body`.

use std::fmt;

use glam::Vec3;
use paddock_pipeline::units::{Angle, Length};
use paddock_pipeline::{Form, Named, Spanned};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::model::spec::Several;

pub(super) type Names = Several<Spanned<String>>;
type Number = Option<Spanned<f32>>;

/// A file alone, or a file with what to do to it.
pub(in crate::vehicle) type Written = Form<Spanned<String>, Spanned<String>, BodySpec>;

#[derive(Deserialize, JsonSchema)]
pub(in crate::vehicle) struct BodySpec {
    /// Your own `.glb` or `.gltf`.
    pub(super) file: Spanned<String>,
    /// A `.glb` or `.gltf` of one wheel, which goes in each arch of a body that has none, or in place of its own.
    pub(super) wheel: Option<Spanned<String>>,
    /// The axis of the file that points forward. Default: found from the names, the wheels and the shape.
    pub(super) forward: Option<Spanned<Direction>>,
    /// The axis of the file that points up. Default: the one that stands it on its wheels.
    pub(super) up: Option<Spanned<Direction>>,
    /// Metres to one of the file's units. Default: what makes it a real vehicle's size, with room for a driver.
    pub(super) scale: Number,
    /// Scales it to this length from nose to tail, in place of `scale`.
    pub(super) length: Option<Spanned<Length>>,
    /// The nodes or materials that make up the wheels. `*` stands for any text, and `[]` means that it has none.
    /// Default: what is round and stands on the ground.
    pub(super) wheels: Option<Names>,
    /// Nodes or materials that stay with the body although they lie in a wheel. Default: calipers and the like.
    #[serde(default)]
    pub(super) fixed: Names,
    /// Nodes or materials to leave out, such as a stand or a driver.
    #[serde(default)]
    pub(super) omit: Names,
    /// Nodes or materials to keep, although they look like a backdrop or a collision shape.
    #[serde(default)]
    pub(super) keep: Names,
    /// For a material of the file: a material of the palette to wear instead, or what to change in it.
    #[serde(default)]
    pub(super) materials: Named<Form<Spanned<String>, Spanned<String>, Retouch>>,
    /// The colour of its painted panels, for a model whose paint shares a texture with its glass. Faces near that
    /// colour become the plain material `paint`. Default: none.
    pub(super) bodywork: Option<Spanned<String>>,
    /// The greatest steering angle of the front wheels. Default: `33 deg`, or `25 deg` for wheels in one line.
    pub(super) lock: Option<Spanned<Angle>>,
    /// How far a hub can rise. Default: a quarter of the smallest wheel's radius.
    pub(super) bump: Option<Spanned<Length>>,
    /// The most triangles to draw. A model that has more is simplified. Default: `150000`.
    pub(super) triangles: Option<Spanned<u32>>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(in crate::vehicle) struct Retouch {
    /// A CSS colour, or a name from the palette. A texture multiplies it. Default: the file's.
    pub(super) colour: Option<Spanned<String>>,
    /// Under 1, the material is blended, as glass is. Default: the file's.
    pub(super) opacity: Number,
    /// From 0, a mirror, to 1. Default: the file's.
    pub(super) roughness: Number,
    /// From 0 to 1. Default: the file's.
    pub(super) metallic: Number,
    /// The light given off, as a multiple of the colour, up to 1,000. Default: the file's.
    pub(super) emissive: Number,
    /// Whether it keeps its texture. Default: `true`.
    pub(super) texture: Option<bool>,
    /// Whether the backs of faces are drawn. Default: the file's, but for windows that would hide the road.
    pub(super) double_sided: Option<bool>,
}

impl BodySpec {
    /// With everything left to be found.
    pub(super) fn of(file: Spanned<String>) -> Self {
        Self {
            file,
            wheel: None,
            forward: None,
            up: None,
            scale: None,
            length: None,
            wheels: None,
            fixed: Names::default(),
            omit: Names::default(),
            keep: Names::default(),
            materials: Named::default(),
            bodywork: None,
            lock: None,
            bump: None,
            triangles: None,
        }
    }
}

impl From<Written> for BodySpec {
    fn from(written: Written) -> Self {
        match written {
            Form::Scalar(file) | Form::List(file) => Self::of(file),
            Form::Map(spec) => spec,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
pub(super) enum Direction {
    /// glTF's left.
    #[serde(rename = "+x", alias = "x")]
    X,
    /// glTF's right.
    #[serde(rename = "-x")]
    MinusX,
    /// glTF's up.
    #[serde(rename = "+y", alias = "y")]
    Y,
    /// glTF's down.
    #[serde(rename = "-y")]
    MinusY,
    /// glTF's forward.
    #[serde(rename = "+z", alias = "z")]
    Z,
    /// glTF's backward.
    #[serde(rename = "-z")]
    MinusZ,
}

impl Direction {
    /// In the order in which files are likely to have them as up.
    pub(super) const ALL: [Self; 6] = [Self::Y, Self::Z, Self::MinusZ, Self::X, Self::MinusX, Self::MinusY];

    pub(super) fn vec3(self) -> Vec3 {
        [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z][self as usize]
    }

    pub(super) fn nearest(to: Vec3) -> Self {
        Self::ALL.into_iter().max_by(|a, b| a.vec3().dot(to).total_cmp(&b.vec3().dot(to))).unwrap_or(Self::Z)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["+x", "-x", "+y", "-y", "+z", "-z"][*self as usize])
    }
}
