//! Finds what is round in a model, and measures the axis, middle and size of each such thing.
//!
//! The second moments of a surface of revolution, and those of its normals, are alike in all directions but along its
//! axis. That holds for five spokes as for a smooth tyre, and whatever the density of the triangles.

use std::f32::consts::TAU;

use glam::{DMat3, DVec3, Vec2, Vec3};
use paddock_formats::model::Bounds;

use super::islands::{Island, Islands, centre_of};
use crate::solid::{area_vector, overlap};

/// Directions in which an outline is measured.
const SPOKES: usize = 32;
/// The least ratio of an outline's nearest side to its furthest corner. A hexagon has 0.87, and a square 0.71.
const ROUND: f32 = 0.85;
/// How far the middle of the surface may be from the axis, in radii. A mudguard's is further.
const BALANCED: f32 = 0.08;
/// In radii. A ball has 2, and a cartoon's tyre 1.5.
const WIDEST: f32 = 1.9;
/// In radii: the thickest axle.
const AXLE: f32 = 0.6;
/// Only so many of the largest islands are measured, and only so many clusters of named ones.
const MOST_TRIED: usize = 1000;
/// Only so many of the largest named islands are put into clusters.
const MOST_CLUSTERED: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Disc {
    pub hub: Vec3,
    pub axis: Vec3,
    pub radius: f32,
    pub width: f32,
    /// The patch of its largest island.
    pub patch: usize,
}

impl Disc {
    fn is_narrow(&self) -> bool {
        self.width < WIDEST * self.radius
    }

    /// How far a point is from the axis, and how far along it from the hub.
    pub(super) fn place_of(&self, point: Vec3) -> (f32, f32) {
        let along = (point - self.hub).dot(self.axis);
        ((point - self.hub - self.axis * along).length(), along)
    }

    /// Takes in the width of a twin tyre, or of another piece of its own.
    pub(super) fn widen(&mut self, other: &Self) {
        let along = self.place_of(other.hub).1;
        let from = (-self.width / 2.0).min(along - other.width / 2.0);
        let to = (self.width / 2.0).max(along + other.width / 2.0);
        self.hub += self.axis * from.midpoint(to);
        self.width = to - from;
    }

    fn shares_axle(&self, other: &Self) -> bool {
        let (out, along) = self.place_of(other.hub);
        out < 0.15 * self.radius && along.abs() < self.width.midpoint(other.width) + 0.3 * self.radius
    }
}

/// The direction in which a symmetric tensor differs most from its mean, and by what share.
fn odd_axis(tensor: DMat3) -> (Vec3, f64) {
    let size = |matrix: DMat3| matrix.to_cols_array().iter().map(|entry| entry * entry).sum::<f64>().sqrt();
    let trace = tensor.x_axis.x + tensor.y_axis.y + tensor.z_axis.z;
    let uneven = tensor * trace.recip() - DMat3::IDENTITY * (1.0 / 3.0);
    // Squaring again and again leaves only the eigenvector of the largest eigenvalue.
    let power = (0..8).fold(uneven, |matrix, _| matrix * matrix * size(matrix * matrix).recip());
    let columns = [power.x_axis, power.y_axis, power.z_axis].into_iter();
    let longest = columns.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    (longest.as_vec3().normalize_or(Vec3::X), size(uneven))
}

/// The axes that the surface and its normals suggest, the clearer first.
fn axes(islands: &Islands, parts: &[&Island], centre: Vec3) -> [Vec3; 2] {
    let outer = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
    let (mut spread, mut facing) = (DMat3::ZERO, DMat3::ZERO);
    for corners in parts.iter().flat_map(|island| islands.triangles(island)) {
        let normal = area_vector(corners).as_dvec3();
        let [a, b, c] = corners.map(|corner| (corner - centre).as_dvec3());
        spread += (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * normal.length();
        facing += outer(normal.normalize_or_zero()) * normal.length();
    }
    let [first, second] = [spread, facing].map(odd_axis);
    if first.1 >= second.1 { [first.0, second.0] } else { [second.0, first.0] }
}

/// The disc about `axis` that holds `parts`, and whether they are round.
fn measured(islands: &Islands, parts: &[&Island], centre: Vec3, axis: Vec3) -> (Disc, bool) {
    let (u, v) = axis.any_orthonormal_pair();
    let spokes: [Vec2; SPOKES] = std::array::from_fn(|at| Vec2::from_angle(TAU * at as f32 / SPOKES as f32));
    let points = || parts.iter().flat_map(|island| islands.points(island)).map(|point| point - centre);
    let (mut reaches, mut from, mut to) = ([f32::MIN; SPOKES], f32::MAX, f32::MIN);
    for point in points() {
        let flat = Vec2::new(point.dot(u), point.dot(v));
        (0..SPOKES).for_each(|at| reaches[at] = reaches[at].max(flat.dot(spokes[at])));
        (from, to) = (from.min(point.dot(axis)), to.max(point.dot(axis)));
    }
    // The outline's Steiner point, which a valve or lettering does not move.
    let middle = spokes.iter().zip(reaches).map(|(spoke, reach)| *spoke * reach).sum::<Vec2>() * 2.0 / SPOKES as f32;
    let radii = || spokes.iter().zip(reaches).map(|(spoke, reach)| reach - spoke.dot(middle));
    let (least, radius) = (radii().fold(f32::MAX, f32::min), radii().fold(0.0, f32::max));
    let hub = centre + u * middle.x + v * middle.y + axis * from.midpoint(to);
    let disc = Disc { hub, axis, radius, width: to - from, patch: parts[0].patch };
    (disc, least > ROUND * radius && middle.length() < BALANCED * radius)
}

/// The largest first.
fn largest<'a>(all: impl Iterator<Item = &'a Island>) -> Vec<&'a Island> {
    let mut all: Vec<&Island> = all.filter(|island| island.area > 0.0 && island.area.is_finite()).collect();
    all.sort_by(|a, b| b.size().total_cmp(&a.size()));
    all
}

/// One disc for all the round islands on each axle: a tyre, its rim, its brake disc and its twin. The largest first.
/// Then the islands that are round and too long for a wheel, by index, each with its measures.
pub(super) fn round_things(islands: &Islands, is_tried: impl Fn(&Island) -> bool) -> (Vec<Disc>, Vec<(usize, Disc)>) {
    let fit = |island: &Island| {
        let fits = axes(islands, &[island], island.centre).into_iter();
        let mut round =
            fits.map(|axis| measured(islands, &[island], island.centre, axis)).filter(|fit| fit.1).map(|fit| fit.0);
        let first = round.next()?;
        Some((
            islands.all.element_offset(island)?,
            if first.is_narrow() { first } else { round.find(Disc::is_narrow).unwrap_or(first) },
        ))
    };
    let tried = largest(islands.all.iter().filter(|island| island.triangles.len() >= 4 && is_tried(island)));
    let (round, spindles): (Vec<_>, Vec<_>) =
        tried.into_iter().take(MOST_TRIED).filter_map(fit).partition(|it| it.1.is_narrow());
    let mut round: Vec<Disc> = round.into_iter().map(|(_, disc)| disc).collect();
    round.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    let mut discs: Vec<Disc> = Vec::new();
    for each in round {
        match discs.iter_mut().find(|disc| disc.shares_axle(&each)) {
            Some(disc) if each.radius > 0.8 * disc.radius => disc.widen(&each),
            Some(_) => {}
            None => discs.push(each),
        }
    }
    (discs, spindles)
}

/// Cuts the two wheels off each of `spindles` that is a pair joined by its axle, and says whether any was.
pub(super) fn part_pairs(islands: &mut Islands, mut spindles: Vec<(usize, Disc)>) -> bool {
    let count = islands.all.len();
    spindles.sort_by_key(|(index, _)| std::cmp::Reverse(*index));
    for (index, spindle) in spindles {
        let is_wide = |point: &Vec3| spindle.place_of(*point).0 > AXLE * spindle.radius;
        let side = |point: Vec3| spindle.place_of(point).1;
        let treads = || islands.triangles(&islands.all[index]).filter(|corners| corners.iter().any(is_wide));
        let gap = treads().flatten().filter(is_wide).map(|point| side(point).abs()).fold(f32::MAX, f32::min);
        let spans_middle = treads().any(|corners| corners.iter().any(|it| side(*it) * side(corners[0]) < 0.0));
        if !spans_middle && gap > 0.5 * spindle.radius {
            let is_beyond =
                |corners: [Vec3; 3], sign: f32| corners.iter().all(|it| side(*it) * sign > gap - 0.15 * spindle.radius);
            islands.divide(index, |corners| [1.0, -1.0].into_iter().position(|sign| is_beyond(corners, sign)));
        }
    }
    islands.all.len() > count
}

/// The chosen islands, in groups that touch.
fn touching(islands: &Islands, is_chosen: impl Fn(&Island) -> bool) -> Vec<(Bounds, Vec<&Island>)> {
    let mut clusters: Vec<(Bounds, Vec<&Island>)> = Vec::new();
    for island in largest(islands.all.iter().filter(|island| is_chosen(island))).into_iter().take(MOST_CLUSTERED) {
        let margin = 0.1 * island.size();
        let near = Bounds { min: island.bounds.min - margin, max: island.bounds.max + margin };
        let touched: Vec<_> = clusters.extract_if(.., |(bounds, _)| overlap(*bounds, near)).collect();
        let joined = touched.into_iter().chain([(island.bounds, vec![island])]).reduce(|(a, mut parts), (b, more)| {
            parts.extend(more);
            (Bounds { min: a.min.min(b.min), max: a.max.max(b.max) }, parts)
        });
        clusters.extend(joined);
        if clusters.len() > MOST_TRIED {
            break;
        }
    }
    clusters
}

/// One disc for each cluster of the chosen islands, across its thinnest way: for a steering wheel that is square or
/// flat-bottomed. It must face along the vehicle.
pub(super) fn yokes(islands: &Islands, is_chosen: impl Fn(&Island) -> bool) -> Vec<Disc> {
    let fit = |(bounds, parts): (Bounds, Vec<&Island>)| {
        let rakes = (0..=16_u8).map(|step| Vec2::from_angle(f32::from(step) * 5_f32.to_radians()));
        let fits = rakes.map(|rake| measured(islands, &parts[..1], parts[0].centre, Vec3::new(0.0, rake.y, -rake.x)).0);
        let thinnest = fits.min_by(|a, b| a.width.total_cmp(&b.width))?;
        Some(Disc { radius: (bounds.max.x - bounds.min.x) / 2.0, ..thinnest })
    };
    let largest_first = |(bounds, parts): (Bounds, Vec<_>)| (bounds, largest(parts.into_iter()));
    touching(islands, is_chosen).into_iter().map(largest_first).filter_map(fit).collect()
}

/// One disc for each cluster of the chosen islands, round or not: for square wheels, and those made of many pieces.
pub(super) fn clusters(islands: &Islands, is_chosen: impl Fn(&Island) -> bool) -> Vec<Disc> {
    let fit = |(bounds, parts): &(Bounds, Vec<&Island>)| {
        let (centre, size) = (centre_of(parts.iter().copied()), bounds.max - bounds.min);
        let fits = axes(islands, parts, centre).map(|axis| measured(islands, parts, centre, axis));
        let round = fits.into_iter().find(|fit| fit.1 && fit.0.is_narrow()).map(|fit| fit.0);
        let (hub, axis) = (bounds.min.midpoint(bounds.max), Vec3::AXES[size.min_position()]);
        let radius = (size.element_sum() - size.min_element()) / 4.0;
        let boxed = Disc { hub, axis, radius, width: size.min_element(), patch: parts[0].patch };
        round.or((size.max_element() < 2.3 * radius).then_some(boxed))
    };
    let mut discs: Vec<Disc> = touching(islands, is_chosen).iter().filter_map(fit).collect();
    discs.sort_by(|a, b| b.radius.total_cmp(&a.radius));
    discs
}
