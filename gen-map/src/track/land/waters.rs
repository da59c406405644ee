//! The sea, lakes and rivers that a circuit's map has.

use glam::DVec2;
use paddock_formats::level::Water;

use super::elevation::Elevation;
use crate::track::footprint::Footprint;
use crate::track::import::{Shape, ShapeKind, identifier};
use crate::track::polygon::{self, Boundary};
use crate::track::road::{Road, Structure};
use crate::track::survey::to_world;

/// The largest are kept.
const MOST_WATERS: usize = 64;
/// Square metres. Less is a fountain.
const SMALLEST: f64 = 400.0;
/// Metres that a shore is simplified by.
const SHORE_DETAIL: f64 = 0.7;
/// Metres: how high the land stands at the water's edge, and how deep the water is.
const SEA: (f64, f64) = (1.5, 6.0);
const INLAND: (f64, f64) = (0.4, 3.0);
/// Rise over run of the land as it leaves the water, and of the bank that holds up a lake on a hillside.
const SHORE_GRADE: f64 = 0.2;
const DAM_GRADE: f64 = 0.7;
/// Metres over which a shore is blurred, where the heights are not real ones.
const USUAL_BLUR: f64 = 90.0;
/// Metres from its box past which a water has no say in the land.
const REACH: f64 = 400.0;
/// A coast that is this many metres below the ocean is that of an inland sea, as at Baku.
const INLAND_SEA: f64 = 12.0;
/// This share of a lake's shore may be lower than its water, since coarse heights are noisy.
const LOW_SHORE: f64 = 0.15;

pub(in crate::track) struct MappedWater {
    pub(in crate::track) name: String,
    pub(in crate::track) shore: Boundary,
    /// Vehicles wade anywhere in it that is below the water.
    bounds: Footprint,
    /// The height of its water, once it is known.
    pub(in crate::track) level: Option<f64>,
    pub(in crate::track) is_sea: bool,
    /// Metres over which the heights mix the water's with the land's.
    blur: f64,
}

/// As far as they are in `window`.
pub(super) fn read(shapes: &[Shape], window: &Footprint, elevation: Option<&Elevation>) -> Vec<MappedWater> {
    let blur = elevation.map_or(USUAL_BLUR, |it| it.resolution);
    let water = |name: &str, shore, bounds, is_sea| MappedWater {
        name: name.to_owned(),
        shore,
        bounds,
        level: None,
        is_sea,
        blur,
    };
    let of_kind = |kind: ShapeKind| shapes.iter().filter(move |shape| shape.kind == kind);
    let coast = of_kind(ShapeKind::Coastline).flat_map(|shape| &shape.rings).flat_map(|line| line.windows(2));
    let sea = Boundary::new(coast.map(|pair| [pair[1], pair[0]])).map(|shore| {
        let near = shore.edges().map(|[at, _]| at).filter(|at| window.distance(*at) < 0.0);
        let level = elevation.map(|it| {
            let lowest = share_below(near.map(|at| it.at(at)).collect(), LOW_SHORE);
            lowest.filter(|lowest| *lowest < it.sea_level() - INLAND_SEA).unwrap_or(it.sea_level())
        });
        MappedWater { level, ..water("sea", shore, *window, true) }
    });
    let frame = [window.outline(f64::INFINITY).collect()];
    let inland = of_kind(ShapeKind::Water).map(|shape| {
        let rings = polygon::intersection(&polygon::enclosed(&shape.rings), &frame);
        (rings.iter().map(|ring| polygon::area(ring)).sum::<f64>(), shape, rings)
    });
    let mut inland: Vec<_> = inland.filter(|(area, ..)| *area > SMALLEST).collect();
    inland.sort_by(|a, b| b.0.total_cmp(&a.0));
    let inland = (1..).zip(inland).take(MOST_WATERS).filter_map(|(number, (_, shape, rings))| {
        let rings: Vec<_> = rings.into_iter().map(|ring| polygon::simplified(ring, SHORE_DETAIL)).collect();
        let name = format!(
            "{}_{number}",
            shape.name.as_deref().map(identifier).filter(|it| !it.is_empty()).unwrap_or("water".to_owned())
        );
        let bounds = Footprint::fitted(&rings.concat());
        Some(water(&name, Boundary::new(rings.iter().flat_map(|ring| polygon::sides(ring)))?, bounds, false))
    });
    sea.into_iter().chain(inland).collect()
}

/// The height that `share` of `heights` are below.
fn share_below(mut heights: Vec<f64>, share: f64) -> Option<f64> {
    heights.sort_by(f64::total_cmp);
    heights.get((share * heights.len() as f64) as usize).copied()
}

impl MappedWater {
    fn sizes(&self) -> (f64, f64) {
        if self.is_sea { SEA } else { INLAND }
    }

    /// Gives it a level that suits `land`, and that floods none of the `roads`.
    pub(super) fn settle(&mut self, land: impl Fn(DVec2) -> f64, roads: &[Road]) {
        let (quay, shore) = (self.sizes().0, self.shore.edges().map(|[at, _]| at));
        let of_shore =
            || share_below(shore.map(land).collect(), LOW_SHORE).filter(|_| !self.is_sea).map(|lowest| lowest - quay);
        let stations =
            roads.iter().flat_map(|road| &road.stations).filter(|it| self.bounds.distance(it.at) < it.widest());
        let lowest = stations.map(|it| {
            it.height - it.crossfall.abs() * it.widest() - if it.structure == Structure::Tunnel { 0.0 } else { quay }
        });
        self.level = Some(lowest.fold(self.level.or_else(of_shore).unwrap_or(f64::MAX), f64::min))
            .filter(|level| *level < f64::MAX);
    }

    /// About how many metres `point` is from the water. It is negative in it.
    pub(in crate::track) fn ashore(&self, point: DVec2) -> f64 {
        Some(self.bounds.distance(point))
            .filter(|outside| *outside > REACH && !self.is_sea)
            .unwrap_or_else(|| self.shore.distance(point))
    }

    /// The height at `point` of land that would be at `height` without it.
    pub(super) fn press(&self, point: DVec2, height: f64) -> f64 {
        let outside = if self.is_sea { 0.0 } else { self.bounds.distance(point).max(0.0) };
        let Some(level) = self.level.filter(|_| outside < REACH) else { return height };
        let (ashore, (quay, depth)) = (self.shore.distance(point), self.sizes());
        if ashore < 0.0 {
            return level - depth.min(quay - ashore);
        }
        let highest = level + quay + SHORE_GRADE * ashore + ashore * ashore / (2.0 * self.blur);
        height.min(highest).max(level + quay - DAM_GRADE * outside)
    }

    /// The same for a road, which keeps above the water that it crosses.
    pub(super) fn press_road(&self, point: DVec2, height: f64) -> f64 {
        self.level.map_or(height, |level| self.press(point, height).max(level + self.sizes().0))
    }

    pub(in crate::track) fn water(&self) -> Option<Water> {
        let (Footprint { centre, axis, half }, depth) = (self.bounds, self.sizes().1);
        let (position, heading) = (to_world(centre, self.level? - depth), libm::atan2(axis.y, axis.x) as f32);
        Some(Water { position, heading, size: half.as_vec2() * 2.0, depth: depth as f32, round: false })
    }
}
