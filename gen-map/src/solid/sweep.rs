//! A circle or an outline, carried along a path.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use paddock_formats::collision::Shape;
use paddock_pipeline::Point;
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;

use super::lathe::{frame, on_circle};
use super::mesh::Builder;
use super::outline::{self, Corner, Path};
use super::skin::Skin;
use super::{Fault, LEAST, Solid, optional, positive, require, segments};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct SweepSpec {
    /// The points that it passes through.
    pub path: Vec<Point>,
    /// Makes its section a circle. Give this or `outline`.
    pub radius: Option<Length>,
    /// Its section, with corners as `[left, up]`, looking along the start of the path.
    pub outline: Option<Vec<Corner>>,
    /// How far from each corner of the path it starts to turn. Default: `0`.
    pub bend: Option<Length>,
    /// Joins the end of the path to its start.
    #[serde(default)]
    pub closed: bool,
    /// The size at the end of an open path, as a share of that at the start, from 0.05 to 20. Default: 1.
    pub taper: Option<f32>,
    /// The number of sides of its circle, from 3 to 256. Default: `10`.
    pub segments: Option<u32>,
}

impl SweepSpec {
    fn section(&self) -> Result<Vec<Vec2>, Fault> {
        match (self.radius, &self.outline) {
            (Some(radius), None) => {
                let (radius, count) = (positive(radius, "radius")?, segments(self.segments.or(Some(10)))?);
                Ok((0..count).map(|step| on_circle(TAU * step as f32 / count as f32) * radius).collect())
            }
            (None, Some(corners)) => Ok(outline::wound(Path::flat(corners, 0.0, true)?.outline(), true)),
            _ => Err(Fault::new("it needs either a `radius` or an `outline`")),
        }
    }

    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (section, bend, taper) = (self.section()?, optional(self.bend, "bend")?, self.taper.unwrap_or(1.0));
        outline::fill(std::slice::from_ref(&section))?;
        require((0.05..=20.0).contains(&taper), || "its `taper` must be between 0.05 and 20".to_owned())?;
        require(!self.closed || self.taper.is_none(), || "a closed path cannot taper".to_owned())?;
        let path = Path::new(self.path.iter().map(|point| (point.vec3(), bend)), self.closed)?.rounded();
        Skin::check_size(path.len(), section.len())?;
        let legs: Vec<Vec3> = outline::edges(&path).map(|(from, to)| to - from).collect();
        let legs = &legs[..legs.len() - usize::from(!self.closed)];
        let total: f32 = legs.iter().map(|leg| leg.length()).sum();

        // The section's own left is carried from leg to leg by the least turn, so that it does not twist.
        let (first, last) = (legs[0].normalize(), legs[legs.len() - 1].normalize());
        let start = frame(Vec3::ZERO, first).transform_vector3(Vec3::X);
        let carry = |left: Vec3, from: Vec3, to: Vec3| Quat::from_rotation_arc(from.normalize(), to.normalize()) * left;
        let mut lefts = vec![start];
        for pair in legs.windows(2) {
            lefts.push(carry(lefts[lefts.len() - 1], pair[0], pair[1]));
        }
        // Round a closed path that is not flat it comes back turned. That turn is undone evenly along the way.
        let back = carry(lefts[lefts.len() - 1], last, first);
        let twist = if self.closed { libm::atan2f(back.cross(start).dot(first), back.dot(start)) } else { 0.0 };

        let place = |index: usize| {
            let leg = index.min(legs.len() - 1);
            let ahead = legs[leg].normalize();
            let behind = if index > 0 { legs[index - 1].normalize() } else { if self.closed { last } else { first } };
            let share = legs[..index].iter().map(|leg| leg.length()).sum::<f32>() / total;
            let left = Quat::from_axis_angle(ahead, twist * share) * lefts[leg];
            let (origin, mitre) = (path[index], ahead + behind);
            move |point: Vec2| {
                let out = (left * point.x + ahead.cross(left) * point.y) * (1.0 + (taper - 1.0) * share);
                origin + out - ahead * (out.dot(mitre) / ahead.dot(mitre))
            }
        };
        let ring = |index: usize| section.iter().copied().map(place(index)).collect::<Vec<Vec3>>();
        let rings: Vec<_> = (0..path.len()).map(ring).collect();
        for (index, leg) in legs.iter().enumerate() {
            let mut pairs = rings[index].iter().zip(&rings[(index + 1) % rings.len()]);
            if !pairs.all(|(from, to)| (to - from).dot(leg.normalize()) > LEAST / 10.0) {
                return Err(Fault::new("its path turns too tightly for its thickness")
                    .hint("give it a larger `bend`, longer legs or a smaller section"));
            }
        }

        let mut builder = Builder::default();
        Skin { rings, looped: self.closed, circular: self.radius.is_some() && section.len() > 4 }.add_to(&mut builder);
        if !self.closed {
            outline::cap(&mut builder, std::slice::from_ref(&section), false, place(0))?;
            outline::cap(&mut builder, std::slice::from_ref(&section), true, place(path.len() - 1))?;
        }
        Ok(builder.finish())
    }

    /// A capsule on each leg of the path.
    pub(super) fn shapes(&self) -> Option<Vec<Shape>> {
        let radius = self.section().ok()?.iter().map(|point| point.length()).fold(0.0, f32::max);
        let path = Path::new(self.path.iter().map(|point| (point.vec3(), 0.0)), self.closed).ok()?.points;
        let legs = outline::edges(&path).take(path.len() - usize::from(!self.closed));
        Some(legs.map(|(from, to)| Shape::Capsule { from, to, radius }).collect())
    }
}
