//! Polygons in plan: Boolean operations by Clipper, and the signed distance to an edge.

use clipper2_rust::{ClipType, EndType, FillRule, JoinType, PathsD, PointD};
use glam::DVec2;
use rstar::RTree;
use rstar::primitives::Line;

use super::survey::nearest_on;

/// Decimals of a metre that are kept.
const PRECISION: i32 = 2;

/// Outlines run anticlockwise, and holes clockwise. A ring does not repeat its first point.
pub(super) type Rings = Vec<Vec<DVec2>>;

fn to_paths(rings: &[Vec<DVec2>]) -> PathsD {
    rings.iter().map(|ring| ring.iter().map(|at| PointD::new(at.x, at.y)).collect()).collect()
}

fn to_rings(paths: PathsD) -> Rings {
    paths.into_iter().map(|path| path.into_iter().map(|at| DVec2::new(at.x, at.y)).collect()).collect()
}

fn combine(operation: ClipType, rule: FillRule, subject: &[Vec<DVec2>], clip: &[Vec<DVec2>]) -> Rings {
    to_rings(clipper2_rust::boolean_op_d(operation, rule, &to_paths(subject), &to_paths(clip), PRECISION))
}

/// What is inside an odd number of `rings`, which may run either way and cross themselves.
pub(super) fn enclosed(rings: &[Vec<DVec2>]) -> Rings {
    combine(ClipType::Union, FillRule::EvenOdd, rings, &[])
}

/// Polygons in either list may overlap.
pub(super) fn intersection(subject: &[Vec<DVec2>], clip: &[Vec<DVec2>]) -> Rings {
    combine(ClipType::Intersection, FillRule::NonZero, subject, clip)
}

pub(super) fn difference(subject: &[Vec<DVec2>], clip: &[Vec<DVec2>]) -> Rings {
    combine(ClipType::Difference, FillRule::NonZero, subject, clip)
}

/// All that is within `reach` of an open line, with square ends.
pub(super) fn widened(line: Vec<DVec2>, reach: f64) -> Rings {
    let line = to_paths(&[line]);
    to_rings(clipper2_rust::inflate_paths_d(&line, reach, JoinType::Miter, EndType::Butt, 2.0, PRECISION, 0.0))
}

/// Without the corners that are within `tolerance` of the line past them.
pub(super) fn simplified(ring: Vec<DVec2>, tolerance: f64) -> Vec<DVec2> {
    to_rings(vec![clipper2_rust::simplify_path(&to_paths(&[ring])[0], tolerance, true)]).remove(0)
}

pub(super) fn sides(ring: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> {
    crate::solid::edges(ring).map(Into::into)
}

/// Negative for a hole.
pub(super) fn area(ring: &[DVec2]) -> f64 {
    sides(ring).map(|[from, to]| (from - ring[0]).perp_dot(to - ring[0])).sum::<f64>() / 2.0
}

/// Edges that have an inside on their left. They need not close, as a coast does not.
pub(super) struct Boundary(RTree<Line<[f64; 2]>>);

impl Boundary {
    /// `None` if there are no edges.
    pub(super) fn new(edges: impl IntoIterator<Item = [DVec2; 2]>) -> Option<Self> {
        let edges = edges.into_iter().filter(|[from, to]| from.distance(*to) > 1e-6);
        let lines: Vec<_> = edges.map(|[from, to]| Line::new(from.to_array(), to.to_array())).collect();
        (!lines.is_empty()).then(|| Self(RTree::bulk_load(lines)))
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.0.iter().map(|line| [line.from.into(), line.to.into()])
    }

    /// How far `point` is outside, or a negative distance inside.
    pub(super) fn distance(&self, point: DVec2) -> f64 {
        let mut edges =
            self.0.nearest_neighbor_iter(point.to_array()).map(|line| [line.from, line.to].map(DVec2::from));
        let Some(first) = edges.next() else { return f64::INFINITY };
        let (nearest, inward) = (nearest_on(first, point), |[from, to]: [DVec2; 2]| (to - from).normalize().perp());
        // At a corner, it takes the normals of both its edges to tell the side (Bærentzen and Aanæs 2005).
        let has_corner = |edge: &[DVec2; 2]| edge.iter().any(|end| end.distance_squared(nearest) < 1e-12);
        let others = has_corner(&first).then(|| edges.take_while(has_corner).map(inward).sum::<DVec2>());
        point.distance(nearest).copysign(-(point - nearest).dot(inward(first) + others.unwrap_or_default()))
    }
}
