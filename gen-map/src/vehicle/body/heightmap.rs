//! A model as seen from above and from below: its highest and lowest surface over each cell of a grid.
//!
//! That tells what is inside it, whether or not its meshes are closed.

use glam::{Vec2, Vec3, Vec3Swizzles};
use paddock_formats::model::Bounds;

/// Along its longer side: about 3 cm each, for a car.
const CELLS: f32 = 160.0;
/// Past this many samples a triangle gives only its corners. A car needs about a million.
const MOST_SAMPLES: usize = 30_000_000;

#[derive(Clone)]
pub(super) struct Heightmap {
    pub bounds: Bounds,
    pub cell: f32,
    columns: usize,
    /// The bottom and the top. An empty cell has them the wrong way round.
    spans: Vec<[f32; 2]>,
}

impl Heightmap {
    /// `bounds` must hold the triangles.
    pub(super) fn of(bounds: Bounds, triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let size = (bounds.max - bounds.min).xz();
        let cell = (size.max_element() / CELLS).max(f32::MIN_POSITIVE);
        let [columns, rows] = (size / cell).to_array().map(|count| count.min(CELLS) as usize + 1);
        let mut map = Self { bounds, cell, columns, spans: vec![[f32::MAX, f32::MIN]; columns * rows] };
        let mut left = MOST_SAMPLES;
        for [a, b, c] in triangles {
            [a, b, c].into_iter().for_each(|corner| map.add(corner));
            if (a.max(b).max(c) - a.min(b).min(c)).xz().length_squared() * 2.25 < cell * cell {
                continue;
            }
            let steps = |from: Vec3, to: Vec3| (1.5 * from.xz().distance(to.xz()) / cell).min(3.0 * CELLS) as usize;
            // Lines from two sides of it, parallel to the shortest.
            let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
            let [tip, b, c] = turns.min_by_key(|[_, b, c]| steps(*b, *c)).unwrap_or([a, b, c]);
            let lines = if left == 0 { 0 } else { steps(tip, b).max(steps(tip, c)) };
            for line in 1..=lines {
                let [from, to] = [b, c].map(|end| tip.lerp(end, line as f32 / lines as f32));
                let count = steps(from, to) + 1;
                (0..=count).for_each(|step| map.add(from.lerp(to, step as f32 / count as f32)));
                left = left.saturating_sub(count);
            }
        }
        map
    }

    fn index(&self, across: f32, along: f32) -> Option<usize> {
        let at = (Vec2::new(across, along) - self.bounds.min.xz()) / self.cell;
        let (column, row) = (at.x as usize, at.y as usize);
        let index = row.saturating_mul(self.columns).saturating_add(column);
        (at.min_element() >= 0.0 && column < self.columns && index < self.spans.len()).then_some(index)
    }

    fn add(&mut self, point: Vec3) {
        if let Some(index) = self.index(point.x, point.z) {
            let [bottom, top] = &mut self.spans[index];
            (*bottom, *top) = (bottom.min(point.y), top.max(point.y));
        }
    }

    /// The bottom and the top, where there is anything.
    pub(super) fn span(&self, across: f32, along: f32) -> Option<[f32; 2]> {
        Some(self.spans[self.index(across, along)?]).filter(|[bottom, top]| bottom <= top)
    }

    pub(super) fn top(&self, across: f32, along: f32) -> Option<f32> {
        self.span(across, along).map(|[_, top]| top)
    }

    /// The middle of each row, from the nose to the tail.
    pub(super) fn stations(&self) -> impl Iterator<Item = f32> + Clone {
        (0..self.spans.len() / self.columns).rev().map(|row| self.bounds.min.z + (row as f32 + 0.5) * self.cell)
    }

    /// The place across, and the span, of each cell of a row that has anything.
    pub(super) fn row(&self, along: f32) -> impl Iterator<Item = (f32, [f32; 2])> + Clone {
        let places = (0..self.columns).map(|column| self.bounds.min.x + (column as f32 + 0.5) * self.cell);
        places.filter_map(move |across| Some((across, self.span(across, along)?)))
    }

    /// The top from the nose to the tail, as `[along, up]`: the lower of two lines `aside` from the middle, so that an
    /// aerial, a fin or an exhaust stack does not count.
    pub(super) fn skyline(&self, aside: f32) -> Vec<Vec2> {
        let lower = |along| Some(Vec2::new(along, self.top(aside, along)?.min(self.top(-aside, along)?)));
        self.stations().filter_map(lower).collect()
    }

    #[must_use]
    pub(super) fn scaled(&self, scale: f32) -> Self {
        Self {
            bounds: Bounds { min: self.bounds.min * scale, max: self.bounds.max * scale },
            cell: self.cell * scale,
            spans: self.spans.iter().map(|span| span.map(|height| height * scale)).collect(),
            ..*self
        }
    }
}
