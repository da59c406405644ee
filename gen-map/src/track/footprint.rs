//! Rectangles in plan, at any angle.

use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Footprint {
    pub(super) centre: DVec2,
    /// The unit vector along which `half.x` is measured.
    pub(super) axis: DVec2,
    pub(super) half: DVec2,
}

impl Footprint {
    /// The least rectangle along `axis` that holds `points`, or a point at the origin if there are none.
    pub(super) fn around(axis: DVec2, points: impl IntoIterator<Item = DVec2>) -> Self {
        let local = points.into_iter().map(|point| DVec2::new(point.dot(axis), point.dot(axis.perp())));
        let extents =
            local.map(|point| (point, point)).reduce(|(min, max), (point, _)| (min.min(point), max.max(point)));
        let (min, max) = extents.unwrap_or_default();
        Self { centre: axis.rotate((min + max) / 2.0), axis, half: (max - min) / 2.0 }
    }

    /// A rectangle round an outline, along whichever of its longest sides makes that smallest.
    pub(super) fn fitted(outline: &[DVec2]) -> Self {
        let mut sides: Vec<DVec2> = super::polygon::sides(outline).map(|[from, to]| to - from).collect();
        sides.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let tried =
            sides.into_iter().take(8).map(|side| Self::around(side.normalize_or(DVec2::X), outline.iter().copied()));
        tried
            .min_by(|a, b| a.half.element_product().total_cmp(&b.half.element_product()))
            .unwrap_or_else(|| Self::around(DVec2::X, []))
    }

    pub(super) fn grown(self, margin: f64) -> Self {
        Self { half: self.half + margin, ..self }
    }

    /// After a scale, a turn by the unit vector `turn` and a move to `at`.
    pub(super) fn placed(self, scale: f64, turn: DVec2, at: DVec2) -> Self {
        Self { centre: at + turn.rotate(self.centre * scale), axis: turn.rotate(self.axis), half: self.half * scale }
    }

    /// How far `point` is outside, or a negative distance inside.
    pub(super) fn distance(&self, point: DVec2) -> f64 {
        let away = point - self.centre;
        let beyond = DVec2::new(away.dot(self.axis), away.dot(self.axis.perp())).abs() - self.half;
        beyond.max(DVec2::ZERO).length() + beyond.max_element().min(0.0)
    }

    /// Half the rectangle's extent in a unit direction.
    pub(super) fn reach(&self, direction: DVec2) -> f64 {
        self.half.x * self.axis.dot(direction).abs() + self.half.y * self.axis.perp_dot(direction).abs()
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        let axes = [self.axis, self.axis.perp(), other.axis, other.axis.perp()];
        axes.iter().all(|&axis| (other.centre - self.centre).dot(axis).abs() < self.reach(axis) + other.reach(axis))
    }

    /// Points round the outline, anticlockwise, that take in the corners and are at most `spacing` apart.
    pub(super) fn outline(&self, spacing: f64) -> impl Iterator<Item = DVec2> + use<> {
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
            .map(|signs| self.centre + self.axis.rotate(self.half * DVec2::from(signs)));
        (0..4).flat_map(move |corner| {
            let (from, to) = (corners[corner], corners[(corner + 1) % 4]);
            let pieces = (from.distance(to) / spacing).ceil().clamp(1.0, 1000.0);
            (0..pieces as usize).map(move |piece| from + (to - from) * (piece as f64 / pieces))
        })
    }
}
