//! Solids with flat sides: boxes, wedges and convex hulls.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec2, Vec3};
use manifold_rust::manifold::Manifold;
use paddock_formats::collision::Shape;
use paddock_pipeline::Point;
use paddock_pipeline::units::Length;
use schemars::JsonSchema;
use serde::Deserialize;

use super::mesh::{Builder, Vertex};
use super::{Extent, Fault, LEAST, MOST_POINTS, Solid, area_vector, optional, require};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct BoxSpec {
    /// From its back to its front.
    pub along: Extent,
    /// From its bottom to its top.
    pub up: Extent,
    /// From side to side.
    pub across: Extent,
    /// The radius of its edges. One that does not fit shrinks until it does. Default: `0`.
    pub bevel: Option<Length>,
    /// The top face, for a taper.
    pub top: Option<Top>,
}

/// The top face of a tapered box. What is left out is as at the bottom.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct Top {
    /// From its back to its front. Default: as at the bottom.
    pub along: Option<Extent>,
    /// From side to side. Default: as at the bottom.
    pub across: Option<Extent>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct WedgeSpec {
    /// From its back to its front.
    pub along: Extent,
    /// From its bottom to its top.
    pub up: Extent,
    /// From side to side.
    pub across: Extent,
    /// The way that its slope goes up. Default: `forward`.
    #[serde(default)]
    pub rises: Heading,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Heading {
    /// Its front is high.
    #[default]
    Forward,
    /// Its back is high.
    Back,
    /// Its left side is high.
    Left,
    /// Its right side is high.
    Right,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct HullSpec {
    /// Up to 2,000 points to wrap.
    pub points: Vec<Point>,
}

/// The least and the greatest corner.
fn corners(along: Extent, up: Extent, across: Extent) -> Result<(Vec3, Vec3), Fault> {
    let (along, up, across) = (along.solid("along")?, up.solid("up")?, across.solid("across")?);
    Ok((Vec3::new(across.min, up.min, along.min), Vec3::new(across.max, up.max, along.max)))
}

impl BoxSpec {
    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (min, max) = corners(self.along, self.up, self.across)?;
        let along = self.top.as_ref().and_then(|top| top.along).unwrap_or(self.along);
        let across = self.top.as_ref().and_then(|top| top.across).unwrap_or(self.across);
        let (top_min, top_max) = (Vec3::new(across.min, max.y, along.min), Vec3::new(across.max, max.y, along.max));
        let bevel = optional(self.bevel, "bevel")?.min(0.49 * (max - min).min_element());
        if bevel < LEAST {
            let level = |low: Vec3, high: Vec3| [low, low.with_x(high.x), high, low.with_z(high.z)];
            return hull(&[level(min, max.with_y(min.y)), level(top_min, top_max)].concat());
        }
        let narrowest = (along.max - along.min).min(across.max - across.min);
        require(narrowest >= 0.02 * (max - min).with_y(0.0).max_element().min(1.0), || {
            "a bevelled box cannot taper to a point or a ridge".to_owned()
        })?;
        let height = max.y - min.y;
        let taper = |vertex: Vertex| {
            let share = (vertex.position - min) / (max - min);
            let (bottom, top) = (vertex.position, top_min + (top_max - top_min) * share);
            let lean = ((top - bottom) / height).with_y(0.0);
            let scale = Vec3::ONE.lerp((top_max - top_min) / (max - min), share.y);
            let flat = Vec3::new(vertex.normal.x / scale.x, 0.0, vertex.normal.z / scale.z);
            let normal = flat.with_y(vertex.normal.y - flat.dot(lean));
            Vertex { position: bottom + lean * (bottom.y - min.y), normal, uv: vertex.uv }
        };
        let mut builder = Builder::default();
        for [a, b, c, d] in rounded_box(min, max, bevel).into_iter().map(|quad| quad.map(taper)) {
            builder.triangle([a, b, c]);
            builder.triangle([a, c, d]);
        }
        Ok(builder.finish())
    }

    pub(super) fn shape(&self) -> Option<Shape> {
        let (min, max) = corners(self.along, self.up, self.across).ok().filter(|_| self.top.is_none())?;
        Some(Shape::Box { centre: min.midpoint(max), size: max - min, rotation: Quat::IDENTITY })
    }
}

/// The quads of a sphere whose eight parts are pulled apart to the corners of a box.
fn rounded_box(min: Vec3, max: Vec3, radius: f32) -> Vec<[Vertex; 4]> {
    let steps = if radius > 0.025 { 3 } else { 2 };
    // Exact at both ends, so that the parts meet.
    let sine = |step: usize| if step == steps { 1.0 } else { libm::sinf(FRAC_PI_2 * step as f32 / steps as f32) };
    let ring = |level: usize| -> Vec<(Vec3, Vec3)> {
        let (sign, rise) = if level <= steps { (-1.0, steps - level) } else { (1.0, level - steps - 1) };
        let point = |(quarter, step): (usize, usize)| {
            let turn = |v: Vec2| (0..quarter).fold(v, |v, _| v.perp());
            let (side, out) = (turn(Vec2::ONE), turn(Vec2::new(sine(steps - step), sine(step))) * sine(steps - rise));
            let inner = Vec3::select(Vec3::new(side.y, sign, side.x).cmpgt(Vec3::ZERO), max - radius, min + radius);
            let normal = Vec3::new(out.y, sign * sine(rise), out.x);
            (inner + normal * radius, normal)
        };
        (0..4).flat_map(|quarter| (0..=steps).map(move |step| (quarter, step))).map(point).collect()
    };
    let rings: Vec<_> = (0..2 * steps + 2).map(ring).collect();
    let (count, last) = (rings[0].len(), rings.len() - 1);
    let mut quads = vec![
        [3, 2, 1, 0].map(|quarter| rings[0][quarter * (steps + 1)]),
        [0, 1, 2, 3].map(|quarter| rings[last][quarter * (steps + 1)]),
    ];
    for pair in rings.windows(2) {
        quads.extend((0..count).map(|i| [pair[0][i], pair[0][(i + 1) % count], pair[1][(i + 1) % count], pair[1][i]]));
    }
    let mapped = |quad: [(Vec3, Vec3); 4]| {
        let side = quad.iter().map(|(_, normal)| normal).sum::<Vec3>().abs().max_position();
        let uv = |p: Vec3| [Vec2::new(p.z, -p.y), Vec2::new(p.x, p.z), Vec2::new(p.x, -p.y)][side];
        quad.map(|(position, normal)| Vertex { position, normal, uv: uv(position) })
    };
    quads.into_iter().map(mapped).collect()
}

impl WedgeSpec {
    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        let (min, max) = corners(self.along, self.up, self.across)?;
        let base = [min, min.with_x(max.x), max.with_y(min.y), min.with_z(max.z)];
        let high = match self.rises {
            Heading::Back => [0, 1],
            Heading::Left => [1, 2],
            Heading::Forward => [2, 3],
            Heading::Right => [3, 0],
        };
        hull(&[&base[..], &high.map(|index| base[index].with_y(max.y))].concat())
    }
}

impl HullSpec {
    pub(super) fn solid(&self) -> Result<Solid, Fault> {
        require(self.points.len() <= MOST_POINTS, || format!("it has more than {MOST_POINTS} points"))?;
        hull(&self.points.iter().map(|point| point.vec3()).collect::<Vec<_>>())
    }
}

pub(crate) fn hull(points: &[Vec3]) -> Result<Solid, Fault> {
    let exact = |point: &Vec3| manifold_rust::linalg::Vec3::new(point.x.into(), point.y.into(), point.z.into());
    let hull = Manifold::hull(&points.iter().map(exact).collect::<Vec<_>>());
    require(hull.volume() > hull.surface_area() * f64::from(LEAST) / 20.0, || {
        "its points lie in one plane, so it has no thickness".to_owned()
    })?;
    // Simplifying takes out points that lie on an edge or a face.
    let mesh = hull.simplify(f64::from(LEAST) / 100.0).get_mesh_gl(-1);
    let mut builder = Builder::default();
    for index in 0..mesh.num_tri() {
        let corners = mesh.get_tri_verts(index).map(|vertex| Vec3::from(mesh.get_vert_pos(vertex as usize)));
        builder.flat(corners, area_vector(corners).normalize_or_zero());
    }
    Ok(builder.finish())
}
