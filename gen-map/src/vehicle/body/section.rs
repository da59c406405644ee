//! A model cut from nose to tail, for finding its roof, its floor and its saddle.

use glam::{Vec2, Vec3};

use crate::solid::{Solid, edges};

/// Its points are `[along, up]`.
pub(super) struct Section(Vec<[Vec2; 2]>);

impl Section {
    pub(super) fn of(solid: &Solid, across: f32) -> Self {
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
        Self(solid.faces.iter().filter_map(|face| cut(solid.triangle(face))).collect())
    }

    fn heights(&self, along: f32) -> impl Iterator<Item = f32> {
        let crossed = self.0.iter().filter(move |[a, b]| (a.x < along) != (b.x < along));
        crossed.map(move |[a, b]| a.y + (b.y - a.y) * (along - a.x) / (b.x - a.x))
    }

    pub(super) fn top(&self, along: f32) -> Option<f32> {
        self.heights(along).reduce(f32::max)
    }

    pub(super) fn bottom(&self, along: f32) -> Option<f32> {
        self.heights(along).reduce(f32::min)
    }

    /// The top at each `step` from the nose to the tail, as `[along, up]`.
    pub(super) fn skyline(&self, step: f32) -> Vec<Vec2> {
        let ends = || self.0.iter().flatten().map(|end| end.x);
        let (Some(tail), Some(nose)) = (ends().reduce(f32::min), ends().reduce(f32::max)) else { return Vec::new() };
        let places = (0..((nose - tail) / step) as u32).map(|count| nose - (count as f32 + 0.5) * step);
        places.filter_map(|along| Some(Vec2::new(along, self.top(along)?))).collect()
    }
}
