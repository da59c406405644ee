//! Finds the stations near a point: a tree of bounding circles over runs of each road.

use std::ops::Range;

use glam::DVec2;

use super::road::Road;

const LEAF_STATIONS: usize = 8;

/// One station of one road.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key {
    pub(super) road: usize,
    pub(super) index: usize,
}

/// Consecutive stations of one road.
pub(super) struct Run {
    pub(super) centre: DVec2,
    pub(super) radius: f64,
    pub(super) road: usize,
    pub(super) stations: Range<usize>,
    halves: Option<[usize; 2]>,
}

impl Run {
    fn is_leaf(&self) -> bool {
        self.halves.is_none()
    }

    pub(super) fn within(&self, point: DVec2, distance: f64) -> bool {
        let reach = self.radius + distance;
        reach >= 0.0 && self.centre.distance_squared(point) <= reach * reach
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        self.stations.clone().map(|index| Key { road: self.road, index })
    }
}

pub(super) struct Nearby {
    runs: Vec<Run>,
    roots: Vec<usize>,
}

impl Nearby {
    pub(super) fn new(roads: &[Road]) -> Self {
        let mut tree = Self { runs: Vec::new(), roots: Vec::new() };
        for (index, road) in roads.iter().enumerate() {
            let root = tree.add(road, index, 0..road.stations.len());
            tree.roots.push(root);
        }
        tree
    }

    fn add(&mut self, road: &Road, index: usize, range: Range<usize>) -> usize {
        let middle = range.start + range.len() / 2;
        let halves = (range.len() > LEAF_STATIONS)
            .then(|| [self.add(road, index, range.start..middle), self.add(road, index, middle..range.end)]);
        let stations = &road.stations[range.clone()];
        let count = stations.len() as f64;
        let centre = stations.iter().map(|station| station.at).sum::<DVec2>() / count;
        let radius = stations.iter().map(|station| station.at.distance_squared(centre)).fold(0.0, f64::max).sqrt();
        self.runs.push(Run { centre, radius, road: index, stations: range, halves });
        self.runs.len() - 1
    }

    /// Offers runs to `opens`, the half nearer to `point` first, and goes into those that it accepts.
    pub(super) fn descend(&self, point: DVec2, mut opens: impl FnMut(&Run) -> bool) {
        for &root in &self.roots {
            self.descend_from(root, point, &mut opens);
        }
    }

    fn descend_from(&self, index: usize, point: DVec2, opens: &mut impl FnMut(&Run) -> bool) {
        let run = &self.runs[index];
        if let (true, Some([a, b])) = (opens(run), run.halves) {
            let away = |half: usize| self.runs[half].centre.distance_squared(point);
            for half in if away(a) <= away(b) { [a, b] } else { [b, a] } {
                self.descend_from(half, point, opens);
            }
        }
    }

    /// Visits every station within `distance` of `point`, and a few beyond.
    pub(super) fn around(&self, point: DVec2, distance: f64, mut visit: impl FnMut(Key)) {
        self.descend(point, |run| {
            let near = run.within(point, distance);
            if near && run.is_leaf() {
                run.keys().for_each(&mut visit);
            }
            near
        });
    }

    /// The station of `roads`, or of the one numbered `road`, that is nearest to `point`, if it is within `limit`.
    pub(super) fn nearest(&self, roads: &[Road], road: Option<usize>, point: DVec2, limit: f64) -> Option<(Key, f64)> {
        let (mut best, mut least) = (None, limit);
        self.descend(point, |run| {
            let near = road.is_none_or(|road| road == run.road) && run.within(point, least);
            if near && run.is_leaf() {
                let squares =
                    run.keys().map(|key| (key, roads[key.road].stations[key.index].at.distance_squared(point)));
                let nearest = squares.reduce(|a, b| if b.1 < a.1 { b } else { a });
                if let Some((key, squared)) = nearest.filter(|(_, squared)| *squared < least * least) {
                    (best, least) = (Some(key), squared.sqrt());
                }
            }
            near
        });
        best.map(|key| (key, least))
    }

    /// The station with the least `measure` under `limit`, and that measure. No station's measure may be less
    /// than its distance from `point` minus `slack`.
    pub(super) fn least(
        &self,
        point: DVec2,
        slack: f64,
        limit: f64,
        measure: impl Fn(Key) -> f64,
    ) -> Option<(Key, f64)> {
        let (mut best, mut least) = (None, limit);
        self.descend(point, |run| {
            let near = run.within(point, least + slack);
            if near && run.is_leaf() {
                for (key, measured) in run.keys().map(|key| (key, measure(key))) {
                    if measured < least {
                        (best, least) = (Some(key), measured);
                    }
                }
            }
            near
        });
        best.map(|key| (key, least))
    }
}
