//! The main road's heights and surfaces, as a chart against distance.

use std::ops::RangeInclusive;

use glam::Vec2;
use paddock_formats::track::Track;
use paddock_pipeline::svg::Drawing;

use crate::model::simplified;
use crate::track::layout::Layout;
use crate::track::road::Road;
use crate::track::surfacing::Surfacing;

/// In widths of the plan's pen: the chart's height, and its margin.
pub(super) const HEIGHT: f32 = 130.0;
const MARGIN: f32 = 16.0;
/// Metres. Both axes grow by whole steps, so that a small edit changes few lines.
const HEIGHT_STEP: f64 = 10.0;
const LENGTH_STEP: f64 = 250.0;

/// The stations of each run of one surface, with its material. A circuit's last run ends one past its last station.
pub(super) fn runs(road: &Road, surfacing: &Surfacing) -> Vec<(RangeInclusive<usize>, u16)> {
    let ends = surfacing.runs().skip(1).map(|(start, _)| start).chain([road.series().segments()]);
    surfacing.runs().zip(ends).map(|((start, coat), end)| (start..=end, coat.material)).collect()
}

/// Fills the rectangle from `min` to `max`. `fill` gives a material's class.
pub(super) fn draw(
    drawing: &mut Drawing,
    ([min, max], pen): ([Vec2; 2], f32),
    layout: &Layout,
    track: &Track,
    fill: &impl Fn(&mut Drawing, u16) -> String,
) {
    let road = layout.network.main();
    let heights = road.stations.iter().map(|station| station.height / (HEIGHT_STEP * road.scale));
    let (low, high) = heights.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let [low, high] = [(low + 1e-6).floor(), (high - 1e-6).floor().max(low.floor()) + 1.0]
        .map(|steps| steps * HEIGHT_STEP * road.scale);
    let length = (road.length() / (LENGTH_STEP * road.scale)).ceil() * LENGTH_STEP * road.scale;
    let (corner, size) = (
        Vec2::new(min.x + MARGIN * pen / 2.0, max.y - 1.5 * MARGIN * pen),
        max - min - Vec2::new(1.0, 2.5) * MARGIN * pen,
    );
    let place = |distance: f64, height: f64| {
        corner + size * Vec2::new((distance / length) as f32, ((low - height) / (high - low)) as f32)
    };
    let base = corner.y + 0.6 * MARGIN * pen;
    drawing.class("chart", "fill:#1d2530");
    drawing.rect("chart", min, max);
    for (stations, material) in runs(road, &layout.surfacing[0]) {
        let point =
            |index: usize| place(road.distance_at(index as isize), road.stations[index % road.stations.len()].height);
        let top = simplified(&stations.map(point).collect::<Vec<_>>(), pen / 8.0);
        let (class, feet) = (fill(drawing, material), [top[top.len() - 1], top[0]].map(|end| end.with_y(base)));
        drawing.polygon(&class, top.iter().copied().chain(feet));
        drawing.polyline("gate", top);
    }
    // Names that would run into each other are left to the JSON.
    let mut free_from = f32::MIN;
    for stretch in &track.road {
        let at = place(stretch.from.into(), low).with_y(max.y - 4.0 * pen);
        if at.x >= free_from {
            let name = stretch.surface.split('.').next().unwrap_or_default();
            drawing.text("label", at, name);
            free_from = at.x + 5.0 * pen * (name.len() + 1) as f32;
        }
    }
    let lines = track
        .splits
        .values()
        .map(|&at| at.into())
        .chain(layout.start.finish.into_iter().flat_map(|it| [layout.start.line, it]));
    lines.for_each(|distance| drawing.line("rail", place(distance, high), place(distance, low).with_y(base)));
    let title = format!("height from {low:.0} m to {high:.0} m, over {length:.0} m");
    drawing.text("label", min + Vec2::new(MARGIN / 2.0, 10.0) * pen, &title);
}
