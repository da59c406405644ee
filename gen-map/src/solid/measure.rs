//! The sizes and directions that solids are given in.

use glam::{Affine3A, Mat3, Vec3};
use paddock_pipeline::units::Length;
use paddock_pipeline::{Axis as Direction, Form};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Fault, require};

/// The smallest size, in metres. Points closer than this are one point.
pub(crate) const LEAST: f32 = 0.0005;

/// `[from, to]`: two lengths, in either order.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(from = "[Length; 2]")]
#[schemars(title = "span")]
pub(crate) struct Extent {
    pub min: f32,
    pub max: f32,
}

impl From<[Length; 2]> for Extent {
    fn from([a, b]: [Length; 2]) -> Self {
        Self { min: a.0.min(b.0), max: a.0.max(b.0) }
    }
}

impl Extent {
    /// Itself, if it is thick enough to bound a solid.
    pub(super) fn solid(self, key: &str) -> Result<Self, Fault> {
        require(self.max - self.min >= LEAST, || format!("the two ends of `{key}` are less than 0.5 mm apart"))?;
        Ok(self)
    }
}

/// A direction: `along`, `up` or `across`, or a mix such as `{ along: 1, up: 0.4 }`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Form<Direction, Mix, Mix>")]
#[schemars(title = "axis", with = "Form<Direction, Mix, Mix>")]
pub(crate) struct Axis(pub Vec3);

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
struct Mix {
    /// The forward part. Default: `0`.
    along: f32,
    /// The upward part. Default: `0`.
    up: f32,
    /// The leftward part. Default: `0`.
    across: f32,
}

impl Default for Axis {
    fn default() -> Self {
        Self(Vec3::Y)
    }
}

impl TryFrom<Form<Direction, Mix, Mix>> for Axis {
    type Error = &'static str;

    fn try_from(form: Form<Direction, Mix, Mix>) -> Result<Self, Self::Error> {
        let vector = match form {
            Form::Scalar(direction) => direction.vec3(),
            Form::List(mix) | Form::Map(mix) => Vec3::new(mix.across, mix.up, mix.along),
        };
        vector.try_normalize().map(Self).ok_or("this axis points nowhere")
    }
}

pub(super) fn word(direction: Direction) -> &'static str {
    match direction {
        Direction::Along => "along",
        Direction::Up => "up",
        Direction::Across => "across",
    }
}

/// The axes of an outline that is seen along `direction`, in the order that its points give them.
pub(super) fn plane(direction: Direction) -> [Direction; 2] {
    match direction {
        Direction::Along => [Direction::Across, Direction::Up],
        Direction::Up => [Direction::Along, Direction::Across],
        Direction::Across => [Direction::Along, Direction::Up],
    }
}

/// Takes an outline's two numbers, and a depth along `direction`, to the model's frame.
pub(super) fn drawing(direction: Direction) -> Affine3A {
    let [first, second] = plane(direction);
    Affine3A::from_mat3(Mat3::from_cols(first.vec3(), second.vec3(), direction.vec3()))
}

pub(super) fn positive(length: Length, key: &str) -> Result<f32, Fault> {
    require(length.0 >= LEAST, || format!("its `{key}` must be at least 0.5 mm"))?;
    Ok(length.0)
}

/// Zero if it is left out, or too small to build.
pub(super) fn optional(length: Option<Length>, key: &str) -> Result<f32, Fault> {
    let length = length.unwrap_or_default().0;
    require(length >= 0.0, || format!("its `{key}` cannot be negative"))?;
    Ok(if length < LEAST { 0.0 } else { length })
}

/// The number of sides of a circle.
pub(super) fn segments(count: Option<u32>) -> Result<usize, Fault> {
    let count = count.unwrap_or(24);
    require((3..=256).contains(&count), || "its `segments` must be from 3 to 256".to_owned())?;
    Ok(count as usize)
}
