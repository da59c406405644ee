//! A road as stations about a metre apart.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec3};

use super::series::{Series, mix};
use super::survey::to_world;

/// Sides index arrays in this order.
pub(super) const LEFT: usize = 0;
pub(super) const RIGHT: usize = 1;
pub(super) const SIDES: [usize; 2] = [LEFT, RIGHT];
/// The sign of an offset on each side.
pub(super) const SIGN: [f64; 2] = [1.0, -1.0];

/// What a map says carries the road. At a crossing, the greater goes over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Structure {
    Tunnel,
    #[default]
    None,
    Bridge,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Station {
    pub(super) at: DVec2,
    pub(super) distance: f64,
    /// Stations since the last anchor. What repeats along a road counts from there, so that an edit stays local.
    pub(super) since_anchor: usize,
    /// The unit vector towards the left edge.
    pub(super) left: DVec2,
    pub(super) height: f64,
    /// How much of `height` is a bridge's ramp or a jump, which the land around does not follow.
    pub(super) lift: f64,
    /// The rise for each metre to the left.
    pub(super) crossfall: f64,
    /// From the centreline to the tarmac's edge.
    pub(super) widths: [f64; 2],
    pub(super) curvature: f64,
    /// The `place` of the nearest waypoint, for messages.
    pub(super) place: usize,
    /// As the waypoint before it has them.
    pub(super) way: u32,
    pub(super) structure: Structure,
    /// It stands on a bridge.
    pub(super) deck: bool,
    /// A junction opens on that side.
    pub(super) mouth: [bool; 2],
    /// It is within a crossroads, where the road gives way to the one that it crosses.
    pub(super) is_gap: bool,
}

impl Station {
    pub(super) fn forward(&self) -> DVec2 {
        -self.left.perp()
    }

    /// The plan point `out` from the centreline on one side.
    pub(super) fn beside(&self, side: usize, out: f64) -> DVec2 {
        self.at + self.left * (SIGN[side] * out)
    }

    pub(super) fn edge(&self, side: usize) -> DVec2 {
        self.beside(side, self.widths[side])
    }

    /// The surface's height `out` from the centreline. It is level beyond the tarmac.
    pub(super) fn height_beside(&self, side: usize, out: f64) -> f64 {
        self.height + self.crossfall * SIGN[side] * out.min(self.widths[side])
    }

    pub(super) fn point(&self, side: usize, out: f64) -> Vec3 {
        to_world(self.beside(side, out), self.height_beside(side, out))
    }

    /// The same, by a signed offset to the left.
    pub(super) fn point_at(&self, offset: f64) -> Vec3 {
        self.point(if offset < 0.0 { RIGHT } else { LEFT }, offset.abs())
    }

    pub(super) fn side_of(&self, point: DVec2) -> usize {
        if (point - self.at).dot(self.left) < 0.0 { RIGHT } else { LEFT }
    }

    pub(super) fn widest(&self) -> f64 {
        self.widths[LEFT].max(self.widths[RIGHT])
    }

    pub(super) fn width(&self) -> f64 {
        self.widths[LEFT] + self.widths[RIGHT]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Road {
    /// A circuit's first station is not repeated at its end.
    pub(super) stations: Vec<Station>,
    pub(super) closed: bool,
    /// A circuit's length.
    pub(super) lap: f64,
    /// Metres between stations, to within a few per cent.
    pub(super) step: f64,
    /// 1 for a road that real cars fit, and less for a scale model. Tolerances and gaps shrink with it.
    pub(super) scale: f64,
    /// The distance of each waypoint, with its `place`.
    pub(super) waypoints: Vec<(usize, f64)>,
}

impl Road {
    pub(super) fn series(&self) -> Series {
        Series { count: self.stations.len(), closed: self.closed }
    }

    pub(super) fn length(&self) -> f64 {
        if self.closed { self.lap } else { self.stations[self.stations.len() - 1].distance }
    }

    pub(super) fn wrap(&self, distance: f64) -> f64 {
        if self.closed { distance.rem_euclid(self.length()) } else { distance.clamp(0.0, self.length()) }
    }

    /// A length as a whole number of steps.
    pub(super) fn steps(&self, length: f64) -> isize {
        (length / self.step).round() as isize
    }

    /// The distance of a station. On a circuit both may run past either end.
    pub(super) fn distance_at(&self, index: isize) -> f64 {
        let laps = if self.closed { index.div_euclid(self.stations.len() as isize) } else { 0 };
        self.stations[self.series().held(index)].distance + laps as f64 * self.lap
    }

    /// The last station at or before `distance`, and the share of the way to the next. It too may run past either end.
    fn span_at(&self, distance: f64) -> (isize, f64) {
        let held = self.wrap(distance);
        let index = self.stations.partition_point(|station| station.distance <= held).max(1) as isize - 1;
        let laps = if self.closed { ((distance - held) / self.lap).round() as isize } else { 0 };
        let (from, to) = (self.distance_at(index), self.distance_at(index + 1));
        (index + laps * self.stations.len() as isize, (held - from) / (to - from).max(1e-9))
    }

    /// The station nearest to `distance`. On a circuit both may run past either end.
    pub(super) fn nearest_to(&self, distance: f64) -> isize {
        let (index, share) = self.span_at(distance);
        index + isize::from(share >= 0.5)
    }

    pub(super) fn index_at(&self, distance: f64) -> usize {
        self.series().held(self.nearest_to(distance))
    }

    /// The road between stations. Past an open road's end it runs straight on.
    pub(super) fn at(&self, distance: f64) -> Station {
        let (held, (index, share)) = (self.wrap(distance), self.span_at(distance));
        let [from, to] = [0, 1].map(|ahead| &self.stations[self.series().held(index + ahead)]);
        let beyond = if self.closed { DVec2::ZERO } else { from.forward() * (distance - held) };
        Station {
            at: mix(from.at, to.at, share) + beyond,
            left: mix(from.left, to.left, share).normalize_or(from.left),
            height: mix(from.height, to.height, share),
            crossfall: mix(from.crossfall, to.crossfall, share),
            widths: SIDES.map(|side| mix(from.widths[side], to.widths[side], share)),
            ..*from
        }
    }

    /// Each longest run of stations that have one `key`. On a circuit, the last may run past the end.
    pub(super) fn runs<K: PartialEq>(&self, key: impl Fn(&Station) -> Option<K>) -> Vec<(K, RangeInclusive<isize>)> {
        let mut runs: Vec<(K, RangeInclusive<isize>)> = Vec::new();
        for (index, key) in (0..).zip(&self.stations).filter_map(|(index, station)| Some((index, key(station)?))) {
            match runs.last_mut() {
                Some((last, range)) if *last == key && range.end() + 1 == index => *range = *range.start()..=index,
                _ => runs.push((key, index..=index)),
            }
        }
        let count = self.stations.len() as isize;
        if let [(key, first), .., (last_key, last)] = &mut runs[..]
            && self.closed
            && (&*key, *first.start(), *last.end()) == (&*last_key, 0, count - 1)
        {
            *last = *last.start()..=first.end() + count;
            runs.remove(0);
        }
        runs
    }

    /// Rise over run at a station.
    pub(super) fn grade(&self, index: usize) -> f64 {
        let series = self.series();
        let (behind, ahead) = (series.shifted(index, -1), series.shifted(index, 1));
        let run = self.distance_at(index as isize + 1) - self.distance_at(index as isize - 1);
        (self.stations[ahead].height - self.stations[behind].height) / run
    }

    /// Whether the first corner within `sight` metres of a station turns left.
    pub(super) fn turns_left_from(&self, index: isize, sight: f64) -> bool {
        let ahead = (0..self.steps(sight * self.scale)).filter_map(|by| self.series().get(index + by));
        let mut turned = 0.0_f64;
        for index in ahead {
            turned += self.stations[index].curvature * self.step;
            if turned.abs() > 0.5 {
                break;
            }
        }
        turned > -1e-6
    }

    /// The distance at which the centreline passes closest to `point`.
    pub(super) fn distance_of(&self, point: DVec2) -> f64 {
        let away = |index: &usize| self.stations[*index].at.distance_squared(point);
        let index = (0..self.stations.len()).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0);
        let station = &self.stations[index];
        self.wrap(station.distance + (point - station.at).dot(station.forward()).clamp(-self.step, self.step))
    }
}
