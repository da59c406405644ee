//! Solids that are round about an axis: cylinders, cones, spheres, capsules, tori and lathes.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine3A, Mat3, Vec2, Vec3};
use paddock_formats::collision::Shape;
use paddock_pipeline::units::Length;
use paddock_pipeline::{Form, Point};
use schemars::JsonSchema;
use serde::Deserialize;

use super::mesh::Builder;
use super::outline::{self, Corner, Path};
use super::skin::Skin;
use super::{Axis, Fault, LEAST, Solid, area_vector, optional, positive, require, segments};

/// A cylinder or a cone.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct RodSpec {
    /// The middle of one end.
    pub from: Point,
    /// The middle of the other end.
    pub to: Point,
    /// The radius at `from`.
    pub radius: Length,
    /// The radius at `to`. Default: `radius` for a cylinder, and 0 for a cone.
    pub tip: Option<Length>,
    /// Rounds the edge of both ends. Default: `0`.
    pub bevel: Option<Length>,
    /// The number of sides of a circle, from 3 to 256. Default: `24`.
    pub segments: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct CapsuleSpec {
    /// The centre of one round end.
    pub from: Point,
    /// The centre of the other.
    pub to: Point,
    /// The radius at `from`.
    pub radius: Length,
    /// The radius at `to`. Default: as `radius`.
    pub tip: Option<Length>,
    /// The number of sides of a circle, from 3 to 256. Default: `24`.
    pub segments: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct SphereSpec {
    /// Its middle. Default: the origin.
    #[serde(default)]
    pub centre: Point,
    /// One length, or one for each axis of an ellipsoid.
    pub radius: Form<Length, Point, Point>,
    /// The number of sides of a circle, from 3 to 256. Default: `24`.
    pub segments: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct TorusSpec {
    /// The middle of its hole. Default: the origin.
    #[serde(default)]
    pub centre: Point,
    /// The way through its hole. Default: `up`.
    #[serde(default)]
    pub axis: Axis,
    /// From the centre to the middle of the tube.
    pub radius: Length,
    /// The tube's own radius.
    pub tube: Length,
    /// The number of sides of a circle, from 3 to 256. Default: `24`.
    pub segments: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct LatheSpec {
    /// The point of the axis that heights are measured from. Default: the origin.
    #[serde(default)]
    pub centre: Point,
    /// What it is turned about. Default: `up`.
    #[serde(default)]
    pub axis: Axis,
    /// Corners as `[radius, height]`. It is closed to the axis at both ends.
    pub profile: Vec<Corner>,
    /// Closes the profile on itself instead, leaving a hole along the axis.
    #[serde(default)]
    pub ring: bool,
    /// The number of sides of a circle, from 3 to 256. Default: `24`.
    pub segments: Option<u32>,
}

pub(super) fn on_circle(angle: f32) -> Vec2 {
    Vec2::new(libm::cosf(angle), libm::sinf(angle))
}

/// A right-handed frame whose +Z is `axis` and whose +Y is as near up as can be.
pub(crate) fn frame(origin: Vec3, axis: Vec3) -> Affine3A {
    let x = Vec3::Y.cross(axis).try_normalize().unwrap_or(Vec3::X);
    Affine3A::from_mat3_translation(Mat3::from_cols(x, axis.cross(x), axis), origin)
}

/// Turns `[radius, height]` points about +Z. Unless it is a ring, the profile is closed to the axis at each end.
fn revolve(mut profile: Vec<Vec2>, ring: bool, segments: usize) -> Solid {
    if !ring {
        profile.insert(0, profile[0].with_x(0.0));
        profile.push(profile[profile.len() - 1].with_x(0.0));
    }
    let profile = outline::wound(outline::distinct(profile, ring), true);
    let circle: Vec<Vec2> = (0..segments).map(|step| on_circle(TAU * step as f32 / segments as f32).perp()).collect();
    let rings = profile.iter().map(|point| circle.iter().map(|out| (out * point.x).extend(point.y)).collect());
    let mut builder = Builder::default();
    Skin { rings: rings.collect(), looped: ring, circular: segments > 4 }.add_to(&mut builder);
    let mut solid = builder.finish();
    // A texture that went round a flat end would swirl.
    for face in &mut solid.faces {
        let corners = face.corners.map(|corner| solid.positions[corner as usize]);
        if area_vector(corners).normalize_or_zero().z.abs() > 0.9 {
            face.uvs = corners.map(Vec3::truncate);
        }
    }
    solid
}

/// Checks a profile that a recipe gave, and turns it about +Z.
pub(crate) fn lathe(profile: &[Corner], ring: bool, segments: usize) -> Result<Solid, Fault> {
    let mut corners = profile.to_vec();
    if !ring && let (Some(first), Some(last)) = (profile.first(), profile.last()) {
        let on_axis = |end: &Corner| Corner { point: end.point.with_x(0.0), round: None };
        corners.insert(0, on_axis(first));
        corners.push(on_axis(last));
    }
    let points = Path::flat(&corners, 0.0, ring)?.outline();
    Skin::check_size(points.len(), segments)?;
    let off_axis = if ring { &points[..] } else { &points[1..points.len() - 1] };
    require(!off_axis.is_empty() && off_axis.iter().all(|point| point.x >= LEAST / 2.0), || {
        "its profile needs a radius above zero everywhere but at its two ends".to_owned()
    })?;
    outline::fill(&[outline::wound(outline::distinct(points.clone(), true), true)])?;
    let last = points.len() - 1;
    let closed = |(index, point): (usize, &Vec2)| if ring || index % last != 0 { *point } else { point.with_x(0.0) };
    Ok(revolve(points.iter().enumerate().map(closed).collect(), ring, segments))
}

/// The frame of a rod, and its length.
fn between(from: &Point, to: &Point) -> Result<(Affine3A, f32), Fault> {
    let (from, to) = (from.vec3(), to.vec3());
    require(from.distance(to) >= LEAST, || "`from` and `to` are the same point".to_owned())?;
    Ok((frame(from, (to - from).normalize()), from.distance(to)))
}

impl RodSpec {
    pub(super) fn solid(&self, is_cone: bool) -> Result<Solid, Fault> {
        let (frame, length) = between(&self.from, &self.to)?;
        let radius = positive(self.radius, "radius")?;
        let tip = if self.tip.is_some() || is_cone { optional(self.tip, "tip")? } else { radius };
        let round = Some(optional(self.bevel, "bevel")?);
        let profile = [Vec2::new(radius, 0.0), Vec2::new(tip, length)].map(|point| Corner { point, round });
        Ok(lathe(&profile, false, segments(self.segments)?)?.transformed(frame))
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        self.tip.is_none().then(|| Shape::Cylinder {
            from: self.from.vec3(),
            to: self.to.vec3(),
            radius: self.radius.0,
        })
    }
}

/// Points of a profile on a circle about the axis at `height`, between two latitudes. Poles are exact.
fn meridian(height: f32, radius: f32, [from, to]: [f32; 2], segments: usize) -> impl Iterator<Item = Vec2> {
    let steps = ((to - from) / TAU * segments as f32).round().max(2.0) as usize;
    (0..=steps).map(move |step| {
        let out = on_circle(from + (to - from) * step as f32 / steps as f32);
        Vec2::new(if out.x < 1e-4 { 0.0 } else { out.x * radius }, height + out.y * radius)
    })
}

impl CapsuleSpec {
    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (frame, length) = between(&self.from, &self.to)?;
        let (radius, tip) = (positive(self.radius, "radius")?, positive(self.tip.unwrap_or(self.radius), "tip")?);
        require((radius - tip).abs() < 0.95 * length, || "one of its ends lies inside the other".to_owned())?;
        let (touch, segments) = (libm::asinf((radius - tip) / length), segments(self.segments)?);
        let base = meridian(0.0, radius, [-FRAC_PI_2, touch], segments);
        let profile = base.chain(meridian(length, tip, [touch, FRAC_PI_2], segments)).collect();
        Ok(revolve(profile, false, segments).transformed(frame))
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        self.tip.is_none().then(|| Shape::Capsule { from: self.from.vec3(), to: self.to.vec3(), radius: self.radius.0 })
    }
}

impl SphereSpec {
    fn radii(&self) -> Vec3 {
        match &self.radius {
            Form::Scalar(radius) => Vec3::splat(radius.0),
            Form::List(radii) | Form::Map(radii) => radii.vec3(),
        }
    }

    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (radii, segments) = (self.radii(), segments(self.segments)?);
        positive(Length(radii.min_element()), "radius")?;
        let mean = libm::cbrtf(radii.element_product());
        let ball = revolve(meridian(0.0, mean, [-PI / 2.0, PI / 2.0], segments).collect(), false, segments);
        let place = Affine3A::from_translation(self.centre.vec3()) * Affine3A::from_scale(radii / mean);
        Ok(ball.transformed(place * frame(Vec3::ZERO, Vec3::Y)))
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        let radius = self.radii().x;
        (self.radii() == Vec3::splat(radius)).then(|| Shape::Sphere { centre: self.centre.vec3(), radius })
    }
}

impl TorusSpec {
    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (radius, tube) = (positive(self.radius, "radius")?, positive(self.tube, "tube")?);
        require(radius - tube >= LEAST, || "its `tube` must be smaller than its `radius`".to_owned())?;
        let segments = segments(self.segments)?;
        let steps = (segments / 3).max(10);
        let profile = (0..steps).map(|step| Vec2::X * radius + on_circle(TAU * step as f32 / steps as f32) * tube);
        Ok(revolve(profile.collect(), true, segments).transformed(frame(self.centre.vec3(), self.axis.0)))
    }
}

impl LatheSpec {
    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let solid = lathe(&self.profile, self.ring, segments(self.segments)?)?;
        Ok(solid.transformed(frame(self.centre.vec3(), self.axis.0)))
    }
}
