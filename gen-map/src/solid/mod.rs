//! The solids that a recipe's parts are made of. Each is closed, faces outward, and has normals and UVs.

mod block;
mod building;
mod carve;
mod cutting;
mod extrude;
mod lathe;
mod loft;
mod measure;
mod mesh;
mod outline;
mod skin;
mod spline;
mod sweep;
#[cfg(test)]
mod tests;
mod text;

use paddock_formats::collision::Shape;
use paddock_pipeline::memo::Key;
use paddock_pipeline::{Diagnostic, Span};
use schemars::JsonSchema;
use serde::Deserialize;

pub(crate) use block::hull;
pub(crate) use building::{Building, BuildingSpec, Roof, Windows};
pub(crate) use cutting::{Quarry, trimmed};
pub(crate) use lathe::lathe;
pub(crate) use measure::{Axis, Extent, LEAST};
use measure::{drawing, optional, plane, positive, segments, word};
pub(crate) use mesh::{Solid, area_vector, bounds_of, overlap};
pub(crate) use outline::{Corner, edges, triangles};
pub(crate) use text::lettering;

/// In one outline, path or hull.
const MOST_POINTS: usize = 2000;
/// In one model, and so in any one solid.
pub(crate) const MOST_TRIANGLES: usize = 2_000_000;
/// Metres from the origin, at which an f32 still tells tenths of a millimetre apart.
const FARTHEST: f32 = 1000.0;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SolidSpec {
    /// A box, which may be bevelled or tapered.
    Box(block::BoxSpec),
    /// A ramp that fills half of a box.
    Wedge(block::WedgeSpec),
    /// The convex hull of some points.
    Hull(block::HullSpec),
    /// A rod between two points.
    Cylinder(lathe::RodSpec),
    /// A rod that narrows to a point.
    Cone(lathe::RodSpec),
    /// A ball or an ellipsoid.
    Sphere(lathe::SphereSpec),
    /// A rod with round ends.
    Capsule(lathe::CapsuleSpec),
    /// A ring of round tube.
    Torus(lathe::TorusSpec),
    /// A profile, turned about an axis.
    Lathe(lathe::LatheSpec),
    /// An outline with holes, pulled along one axis.
    Extrude(extrude::ExtrudeSpec),
    /// A circle or an outline, carried along a path.
    Sweep(sweep::SweepSpec),
    /// A skin through a row of cross-sections.
    Loft(loft::LoftSpec),
    /// Raised lettering.
    Text(text::TextSpec),
}

impl SolidSpec {
    pub(crate) fn solid(&self) -> Result<Solid, Fault> {
        Key::new("solid").with_debug(self).try_remember(|| self.make())
    }

    fn make(&self) -> Result<Solid, Fault> {
        let solid = match self {
            Self::Box(spec) => spec.solid(),
            Self::Wedge(spec) => spec.solid(),
            Self::Hull(spec) => spec.solid(),
            Self::Cylinder(spec) => spec.solid(false),
            Self::Cone(spec) => spec.solid(true),
            Self::Sphere(spec) => spec.solid(),
            Self::Capsule(spec) => spec.solid(),
            Self::Torus(spec) => spec.solid(),
            Self::Lathe(spec) => spec.solid(),
            Self::Extrude(spec) => spec.solid(),
            Self::Sweep(spec) => spec.solid(),
            Self::Loft(spec) => spec.solid(),
            Self::Text(spec) => spec.solid(),
        }?;
        let solid = within_reach(solid)?;
        if solid.has_flat_face() {
            return Err(Fault::new("it has detail too fine for its distance from the origin")
                .hint("draw it near the origin and move it with `at`, or make its smallest corner larger"));
        }
        Ok(solid)
    }

    /// What it collides as, where that is not its convex hull.
    pub(crate) fn shapes(&self) -> Option<Vec<Shape>> {
        match self {
            Self::Box(spec) => Some(vec![spec.shape()?]),
            Self::Cylinder(spec) => Some(vec![spec.shape()?]),
            Self::Sphere(spec) => Some(vec![spec.shape()?]),
            Self::Capsule(spec) => Some(vec![spec.shape()?]),
            Self::Extrude(spec) => spec.shapes(),
            Self::Sweep(spec) => spec.shapes(),
            Self::Text(_) => Some(Vec::new()),
            Self::Wedge(_) | Self::Hull(_) | Self::Cone(_) | Self::Torus(_) | Self::Lathe(_) | Self::Loft(_) => None,
        }
    }
}

pub(crate) fn within_reach(solid: Solid) -> Result<Solid, Fault> {
    if solid.positions.iter().all(|position| position.abs().cmple(glam::Vec3::splat(FARTHEST)).all()) {
        return Ok(solid);
    }
    Err(Fault::new(format!("it reaches more than {FARTHEST} m from the origin")).hint("a bare number is in metres"))
}

/// Why a solid cannot be made.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    cause: String,
    hint: Option<&'static str>,
    /// A place more exact than the part's name.
    span: Option<Span>,
}

impl Fault {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), hint: None, span: None }
    }

    pub(crate) fn hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    fn within(self, what: &str, span: &Span) -> Self {
        Self { cause: format!("at {what}, {}", self.cause), span: Some(span.clone()), ..self }
    }

    pub(crate) fn diagnostic(self, name: &str, span: &Span) -> Diagnostic {
        let error =
            Diagnostic::error(self.span.as_ref().unwrap_or(span), format!("cannot make `{name}`: {}", self.cause));
        self.hint.into_iter().fold(error, Diagnostic::hint)
    }
}

pub(crate) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault::new(cause())) }
}

/// How much the edges of a tyre's tread are rounded.
pub(crate) fn shoulder_radius(radius: f32, width: f32) -> f32 {
    (0.15 * width).min(0.1 * radius)
}
