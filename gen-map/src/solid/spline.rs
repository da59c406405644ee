//! Monotone cubic interpolation (Fritsch and Butland, 1984). It never overshoots, so a loft stays inside the
//! heights and widths that its stations give.

/// Many numbers, interpolated side by side over the same knots.
pub(super) struct Spline {
    knots: Vec<f32>,
    values: Vec<Vec<f32>>,
    /// `None` joins the values with straight lines.
    slopes: Option<Vec<Vec<f32>>>,
}

impl Spline {
    /// There are at least two knots, and they rise.
    pub(super) fn new(knots: Vec<f32>, values: Vec<Vec<f32>>, smooth: bool) -> Self {
        let last = knots.len() - 1;
        let slope = |knot: usize, channel: usize| {
            let gap = |span: usize| knots[span + 1] - knots[span];
            let secant = |span: usize| (values[span + 1][channel] - values[span][channel]) / gap(span);
            if knot == 0 || knot == last {
                // That of the parabola through the nearest three, held to the range that keeps the span monotone.
                let (near, far) = if knot == 0 { (0, 1) } else { (last - 1, last - 2) };
                let free = secant(near) + (secant(near) - secant(far)) * gap(near) / (gap(near) + gap(far));
                return free.clamp((2.0 * secant(near)).min(0.0), (2.0 * secant(near)).max(0.0));
            }
            let (before, after) = (secant(knot - 1), secant(knot));
            let (first, second) = (2.0 * gap(knot) + gap(knot - 1), gap(knot) + 2.0 * gap(knot - 1));
            if before * after > 0.0 { (first + second) / (first / before + second / after) } else { 0.0 }
        };
        let at_knot = |knot: usize| (0..values[0].len()).map(|channel| slope(knot, channel)).collect();
        let slopes = (smooth && last > 1).then(|| (0..=last).map(at_knot).collect());
        Self { knots, values, slopes }
    }

    pub(super) fn knots(&self) -> &[f32] {
        &self.knots
    }

    /// Exact at the knots.
    pub(super) fn at(&self, position: f32) -> Vec<f32> {
        let span = self.knots.partition_point(|&knot| knot <= position).saturating_sub(1);
        let Some(next) = self.values.get(span + 1) else { return self.values[span].clone() };
        let gap = self.knots[span + 1] - self.knots[span];
        let t = (position - self.knots[span]) / gap;
        let value = |(channel, (from, to)): (usize, (&f32, &f32))| {
            let rise = to - from;
            let bulge = self.slopes.as_ref().map_or(0.0, |slopes| {
                (slopes[span][channel] * gap - rise) * (1.0 - t) - (slopes[span + 1][channel] * gap - rise) * t
            });
            from + rise * t + bulge * t * (1.0 - t)
        };
        self.values[span].iter().zip(next).enumerate().map(value).collect()
    }

    /// Positions over a range, the knots among them, close enough that no chord strays by more than `error`.
    pub(super) fn samples(&self, [start, end]: [f32; 2], error: f32) -> Vec<f32> {
        let mut samples = Vec::new();
        for pair in self.knots.windows(2) {
            let (from, to) = (pair[0].max(start), pair[1].min(end));
            let (first, last) = (self.at(from), self.at(to));
            let stray = |t: f32| {
                let between = self.at(from + (to - from) * t);
                (0..first.len()).map(|i| (between[i] - first[i] * (1.0 - t) - last[i] * t).abs()).fold(0.0, f32::max)
            };
            let steps = (stray(0.25).max(stray(0.5)).max(stray(0.75)) / error).sqrt().ceil().clamp(1.0, 12.0);
            samples.extend((0..steps as usize).map(|step| from + (to - from) * step as f32 / steps));
        }
        samples.push(end);
        samples
    }
}
