//! A model cut from nose to tail, for finding its seats and what can be seen from them.

use glam::{Vec2, Vec3};

use crate::solid::{Solid, edges};

/// Its points are `[along, up]`.
pub(super) struct Section(Vec<[Vec2; 2]>);

impl Section {
    pub(super) fn of(solid: &Solid, across: f32) -> Self {
        Self::through(solid.faces.iter().map(|face| solid.triangle(face)), across)
    }

    pub(super) fn through(triangles: impl Iterator<Item = [Vec3; 3]>, across: f32) -> Self {
        // Models are mirrored about zero and full of round numbers. This keeps the cut off their edges.
        let across = across + 0.001_73;
        let cut = |corners: [Vec3; 3]| {
            let crossing = |(from, to): (Vec3, Vec3)| {
                let point = from.lerp(to, (across - from.x) / (to.x - from.x));
                ((from.x < across) != (to.x < across)).then_some(Vec2::new(point.z, point.y))
            };
            let mut ends = edges(&corners).filter_map(crossing);
            Some([ends.next()?, ends.next()?])
        };
        Self(triangles.filter_map(cut).collect())
    }

    fn heights(&self, along: f32) -> impl Iterator<Item = f32> {
        let crossed = self.0.iter().filter(move |[a, b]| (a.x < along) != (b.x < along));
        crossed.map(move |[a, b]| a.y + (b.y - a.y) * (along - a.x) / (b.x - a.x))
    }

    pub(super) fn top(&self, along: f32) -> Option<f32> {
        self.heights(along).reduce(f32::max)
    }

    /// Only what reaches between two places along it.
    pub(super) fn within(mut self, from: f32, to: f32) -> Self {
        self.0.retain(|[a, b]| a.x.max(b.x) >= from && a.x.min(b.x) <= to);
        self
    }

    /// Whether the line between two points passes through a surface.
    pub(super) fn crosses(&self, from: Vec2, to: Vec2) -> bool {
        let parts =
            |[a, b]: [Vec2; 2], [c, d]: [Vec2; 2]| ((b - a).perp_dot(c - a) > 0.0) != ((b - a).perp_dot(d - a) > 0.0);
        self.0.iter().any(|&own| parts([from, to], own) && parts(own, [from, to]))
    }
}
